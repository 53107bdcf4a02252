#!/usr/bin/env bash
# Every file in scenes/ is built in, is listed with its description, and draws something.
scenes=$(realpath "$(dirname "$0")/../../scenes")
# shellcheck source=common.sh
source "$(dirname "$0")/common.sh"

wakefx list >listed
grep -q '^neon  *trail preset: .' listed || fail "the presets are not listed"
for file in "$scenes"/*.json; do
    name=$(basename "$file" .json)
    equal "$(sed -n "s/^$name  *scene: //p" listed)" "$(jq -r .description "$file")"
    wakefx render "$name" -o "$name.png" --size 96x54 --fps 5 --time 0.8
    above "$(identify -format %k "$name.png")" 10
    # Props alone would pass that, but they are no part of a mesh.
    wakefx mesh "$name" -o mesh.glb --fps 5 --time 0.8
    grep -aq POSITION mesh.glb || fail "$name has no effect to show"
done
