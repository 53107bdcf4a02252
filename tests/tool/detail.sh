#!/usr/bin/env bash
# --lod and --vertex-budget, in meshes and in pictures.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

vertices() { wakefx mesh "$@" -o - | jq '.positions | length / 3'; }

for value in -1 nan 1e9 fine; do refused 2 'lod takes pixels' mesh swarm -o - --lod $value; done
for value in -1 1.5 4294967296; do refused 2 'whole number' view --vertex-budget $value; done
refused 2 'not an option of wakefx info' info swarm --lod 1

# ---- Half a circle of 200 points, 12 pixels across, needs few of them.
arc=$(jq -nc '[range(200) | . * 3.14159265 / 199 | [32 + 6 * cos, 18 + 6 * sin]]')
scene arc.json "{\"line\": {\"points\": $arc, \"width\": 2, \"join\": \"smooth\"}}"
equal "$(vertices arc.json --lod 0)" 400
above 80 "$(vertices arc.json --lod 0.5)"
above "$(vertices arc.json --lod 0.5 --size 6400x3600)" "$(vertices arc.json --lod 0.5)"
wakefx render arc.json -o whole.png
wakefx render arc.json -o thinned.png --lod 0.5
other_file whole.png thinned.png
above "$(channel thinned.png 32 23)" 200

# ---- There is room for one of two lines, and the shorter matters more.
scene two.json '{"line": {"points": [[2, 10], [62, 10]], "width": 4}},
                {"line": {"points": [[22, 26], [42, 26]], "width": 4, "priority": 1}}'
both=$(vertices two.json)
equal "$(vertices two.json --vertex-budget "$both" 2>said)" "$both"
equal "$(<said)" ''
budget=$((both - 1))
sentence="wakefx: --vertex-budget $budget dropped 1 effect from the fullest frame"
equal "$(vertices two.json --vertex-budget $budget 2>said)" $((both / 2))
equal "$(<said)" "$sentence"
wakefx render two.json -o frame-%d.png --fps 2 --vertex-budget $budget 2>said
equal "$(<said)" "$sentence"
equal "$(channel frame-2.png 32 10) $(channel frame-2.png 32 26)" '0 255'
