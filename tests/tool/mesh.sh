#!/usr/bin/env bash
# wakefx mesh and wakefx info: true widths, the input's own coordinates, --time, --fps and --set.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

query() { # FILTER MESH_ARGUMENT...
    wakefx mesh "${@:2}" -o - | jq -r "
        def axis(i): [range(i; length; 3) as \$at | .[\$at]];
        def extent(i): .positions | axis(i) | max - min;
        $1"
}

# ---- The comet's trail is 8 wide, with no margin, and 50 * 0.4 long at any frame rate.
comet_scene comet.json
near "$(query 'extent(1)' comet.json)" 8 1e-4
for fps in 7 60 1000; do
    near "$(query 'extent(0)' comet.json --fps $fps)" 20 0.01
    near "$(query '.paths[0].points[0]' comet.json --fps $fps --time 0.51)" 32.5 1e-3
done
equal "$(query '.paths[0].entity' comet.json)" comet
equal "$(query 'keys | join(" ")' comet.json)" 'colors draws indices normals paths positions uvs'
near "$(query 'extent(1)' comet.json --size 640x360)" 8 1e-4

# ---- --set wins over a specific field, the later wins over the earlier, and a kind narrows it.
near "$(query 'extent(1)' comet.json --set width=3)" 3 1e-4
near "$(query 'extent(1)' comet.json --set width=3 --set trail.width=5)" 5 1e-4
equal "$(query '.draws[0].blend' comet.json --set blend=additive)" additive
equal "$(query '.colors[0:3] | join(" ")' comet.json --set 'color=[1, 0, 0]')" '1 0 0'

# ---- Nothing is culled, and an entity with no name goes by its index.
scene far.json '{"name": "idle"}, {"line": {"points": [[5000, 0], [5100, 0]], "width": 2}}'
near "$(query 'extent(0)' far.json)" 100 1e-3
equal "$(query '.paths[0].entity' far.json)" 1

# ---- Smoothing is as fine as the style asks, however far off the camera is.
curve() {
    echo '{"wakefx": 1, "space": "3d", "camera": {"eye": [0, 0, '"$1"'], "target": [0, 0, 0]},
        "entities": [{"line": {"points": [[0, 0, 0], [1, 1, 0], [2, 0, 0]], "smoothing": 0.001}}]}' >curve.json
    query '.positions | length' curve.json
}
equal "$(curve 900)" "$(curve 3)"

# ---- A recording keeps its own coordinates, and without --time its whole history.
circle_recording far.csv 500000 5000000
near "$(query '.paths[0].points | axis(1) | max' far.csv)" 5000001 1e-4
equal "$(query '.paths[0].points | length / 3' far.csv)" 101
near "$(query '.paths[0].points[0]' far.csv --time 1 --fps 3)" 499999 1e-4

# ---- A scene can take its motion from a recording.
printf 't,x,y\n0,10,5\n1,30,5\n' >walk.csv
scene walk.json '{"motion": {"recording": {"file": "walk.csv"}}, "trail": {}}'
near "$(query '.paths[0].points[0]' walk.json)" 30 1e-4

# ---- Other formats, and kernels
wakefx mesh comet.json -o comet.obj
wakefx mesh comet.json -o comet.GLB
equal "$(grep -c '^v ' comet.obj)" "$(query '.positions | length / 3' comet.json)"
equal "$(head -c 4 comet.GLB)" glTF
near "$(WAKEFX_KERNEL=scalar query 'extent(0)' comet.json)" 20 0.01

# ---- info
equal "$(wakefx info far.csv --json | jq -c '[.duration, .tracks[0].samples]')" '[2,101]'
equal "$(wakefx info comet.json --json | jq -c '[.duration, .space, .size, .entities[0][]]')" \
    '[1,"2d",[64,36],"comet",1,["trail"]]'
[[ $(wakefx info comet.json) == *'comet: trail'* ]] || fail "info does not list the comet"

# ---- A file wins over a built-in scene of its name, and a folder does not.
mkdir neon-orbits
equal "$(wakefx info neon-orbits --json | jq -r .space)" 3d
cp walk.csv swarm
equal "$(wakefx info swarm --json | jq '.tracks[0].samples')" 2
