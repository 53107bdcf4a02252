#!/usr/bin/env bash
# The command lists, describes and shows prefabs.
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

for name in slash missile fireball laser strike dash impact; do
    wakefx list | grep "^$name  *prefab: ." >/dev/null || fail "$name is not listed"
    wakefx mesh --prefab "$name" -o mesh.glb --time 0.15
    grep -aq POSITION mesh.glb || fail "$name has nothing to show"
done

scene rod.json '{"prefab": "rod", "position": [5, 5]}' '"prefabs": {"rod": {"parameters": {"reach": 30},
    "entities": [{"beam": {"direction": [1, 0], "width": 0.001, "maxLength": {"parameter": "reach"}}}]}}'
length() {
    wakefx mesh rod.json -o - --time 0.1 "$@" |
        jq 'def span(k): [.positions as $all | range(k; $all | length; 3) | $all[.]] | max - min;
            hypot(span(0); span(1))'
}
near "$(length)" 30 0.01
near "$(length --set reach=70)" 70 0.01
near "$(length --prefab rod --set reach=50)" 50 0.01
wakefx info rod.json | grep rod >/dev/null || fail "info does not name the prefab"
refused 1 "did you mean .rod." mesh rod.json -o - --prefab rode
