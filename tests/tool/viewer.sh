#!/usr/bin/env bash
# Drives wakefx view under Xvfb. The viewer prints each message that it shows, which is what the
# test waits for.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

# SDL would otherwise reach for the desktop's message bus, or try to launch one.
export DBUS_SESSION_BUS_ADDRESS=disabled:

neon_scene() { # COLOR
    echo '{"wakefx": 1, "space": "3d", "size": [320, 180], "duration": 2, "bloom": true,
        "camera": {"eye": [0, 1, 6], "target": [0, 0, 0]},
        "entities": [
            {"name": "one", "motion": {"keys": [[0, -3, 0, 0], [1, 0, 1, 1], [2, 3, 0, 0]]},
             "trail": {"preset": "neon", "color": '"$1"'}},
            {"name": "rail", "line": {"points": [[-3, -1, 0], [3, -1, 0]]}},
            {"prop": {"shape": "sphere", "radius": 0.5}}]}' >neon.json
}
neon_scene '[1, 0, 0]'
refused 1 'no display' view neon.json
refused 1 'missing.json' view missing.json

Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 640x480x24 3>display 2>xvfb.log &
children+=($!)
eventually() { # COMMAND...: tries for a minute
    for _ in {1..2000}; do
        ! "$@" || return 0
        sleep 0.03
    done
    fail "never: $*; the viewer said: $(tail -n 5 log)"
}
eventually test -s display
DISPLAY=":$(<display)"
export DISPLAY

said() { tail -n +$((heard + 1)) log | grep -qE -- "$1"; }
hear() { # PATTERN: waits for a message newer than the last one heard
    eventually said "$1"
    heard=$((heard + $(tail -n +$((heard + 1)) log | grep -nE -m1 -- "$1" | cut -d: -f1)))
}
press() { # PATTERN KEY...
    xdotool key --delay 1 "${@:2}"
    hear "$1"
}
enter() { # PATTERN TEXT
    xdotool key Return type --delay 1 "$2"
    press "$1" Return
}
open_viewer() { # PATTERN ARGUMENT...
    heard=0
    : >log
    "$program" view "${@:2}" >>log 2>&1 &
    viewer=$!
    children+=("$viewer")
    hear "$1"
    window=$(xdotool search --sync --name '^wakefx: ')
    xdotool windowfocus --sync "$window"
}
close_viewer() {
    xdotool key q
    wait "$viewer" || fail "the viewer ended with status $?: $(tail -n 20 log)"
}
shoot() { # FILE
    press '^Saved .*png' F12
    mv "$(sed -n "${heard}s/^Saved //p" log)" "$1"
}
screen_is() { import -window "$window" screen.png && compare -metric AE screen.png "$1" null: 2>/dev/null; }
screen_is_not() { ! screen_is "$1"; }

# ---- The same pixels as render, in a screenshot and on the screen.
wakefx render neon.json -o rendered.png --time 1
open_viewer '^neon.json' neon.json --time 1
shoot shot.png
same_file shot.png rendered.png
xdotool key F3
eventually screen_is rendered.png
xdotool key F2
eventually screen_is_not rendered.png
xdotool key Escape
eventually screen_is rendered.png

# ---- Time, the GPU path and the wireframe
xdotool key r period period period period period period
shoot shot.png
wakefx render neon.json -o early.png --time 0.1
same_file shot.png early.png
press '^GPU path' g
shoot shot.png
wakefx render neon.json -o gpu.png --time 0.1 --gpu
same_file shot.png gpu.png
press '^CPU path' g
press '^Wireframe' w
shoot shot.png
other_file shot.png early.png
press '^Filled' w
press '^Slow motion: 1/4' s

# ---- Orbit, pan and zoom each move the picture, and C brings it back.
for gesture in 'mousedown 1 mousemove_relative 30 10 mouseup 1' \
    'mousedown 3 mousemove_relative 30 10 mouseup 3' 'click 4'; do
    read -ra words <<<"$gesture"
    xdotool mousemove --window "$window" 100 100 "${words[@]}"
    shoot shot.png
    other_file shot.png early.png
    xdotool key c
done
shoot shot.png
same_file shot.png early.png

# ---- Neon: defaults, steps and least values
press '^Intensity: 5.5$' shift+i
press '^Core: 12$' i
press '^Core: 14$' shift+i
press '^Core: 2$' ctrl+i{,,,,,}
press '^Core: 2$' ctrl+i
press '^Width: 0.24$' i
press '^Width: 0.04$' ctrl+i{,,,,,,,,,}
press '^Width: 0.04$' ctrl+i
press '^Width: 0.06$' shift+i
press '^Intensity: 5.5$' i
press '^Intensity: 0.5$' ctrl+i{,,,,,,,,,}
press '^Intensity: 0.5$' ctrl+i

# ---- Any field, of any effect, and saving: the file then draws what the window does.
enter '^lifetime = 1.5$' 'lifetime=1.5'
press '^lifetime = 1.6$' Right
xdotool key Tab
enter '^join = round$' 'join=round'
press '^join = bevel$' Left
enter '^width = 0.3$' 'width=0.3'
enter 'widht.*width' 'widht=1'
xdotool key Escape Escape
press 'unsaved changes' Right
press '^Saved neon.json' ctrl+s
equal "$(jq -c '.entities | [(.[0].trail | .preset, .intensity, .core, .widthHead, .lifetime),
    .[1].line.join]' neon.json)" '["neon",0.5,2,0.12,1.6,"bevel"]'
xdotool key r period period period period period period
shoot shot.png
wakefx render neon.json -o saved.png --time 0.1
same_file shot.png saved.png

# ---- Reloading: a broken edit keeps the scene and shows the error, and is not saved over.
echo '{"wakefx": 1, "entities": [{"trail": {"colour": 1}}]}' | tee broken.json >neon.json
hear 'colour.*color'
shoot shot.png
same_file shot.png saved.png
press 'Not saved' ctrl+s
same_file neon.json broken.json
neon_scene '[0, 0, 1]'
hear '^Reloaded neon.json'
shoot shot.png
wakefx render neon.json -o blue.png --time 0.1
same_file shot.png blue.png
close_viewer

# ---- The gallery. A built-in scene is saved to a new file.
echo precious >neon-orbits.json
open_viewer '^neon-orbits: ' --size 160x90
next=$(wakefx list | awk '$2 == "scene:" && found { print $1; found = 0 } $1 == "neon-orbits" { found = 1 }')
press "^$next: " Right
press '^neon-orbits: ' Left
press '^Saved neon-orbits-2.json' ctrl+s
equal "$(<neon-orbits.json)" precious
equal "$(wakefx info neon-orbits-2.json --json)" "$(wakefx info neon-orbits --json)"
press '^pointer: ' m
close_viewer

# ---- A vertex budget also holds for the scenes after the first.
open_viewer '^neon.json' neon.json --size 160x90 --vertex-budget 1 --time 1
press '^pointer: ' m
close_viewer
grep -q -- '--vertex-budget 1 dropped' log || fail "the budget was lost: $(tail -n 2 log)"

# ---- An effect follows the pointer.
scene follow.json '{"motion": {"pointer": true}, "trail": {"width": 6, "alpha": 1, "lifetime": 9}}'
open_viewer '^follow.json' follow.json --time 0 --size 256x144
xdotool mousemove --window "$window" 40 30 key period key r key period
xdotool mousemove --window "$window" 200 30 key period
shoot shot.png
equal "$(channel shot.png 120 30) $(channel shot.png 120 110) $(channel shot.png 220 30)" '255 0 0'
close_viewer
