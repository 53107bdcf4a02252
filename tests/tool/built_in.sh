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
    # Against the same scene with every effect clear, so that props alone do not pass.
    wakefx render "$name" -o "$name.png" --size 96x54 --fps 10 --time 0.9
    wakefx render "$name" -o clear.png --size 96x54 --fps 10 --time 0.9 --set 'tint=[0, 0, 0, 0]'
    above "$(compare -metric AE -fuzz 4% "$name.png" clear.png null: 2>&1)" 10
done
