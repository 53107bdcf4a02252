#!/usr/bin/env bash
# The committed schema and field reference are current, and the schema tells good scenes from bad.
# Usage: generated.sh GENERATOR ROOT
set -euo pipefail
generator=$1 root=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$generator" "$work/schema.json" "$work/fields.md"
if ! diff -u "$root/schema/scene.schema.json" "$work/schema.json" ||
    ! diff -u "$root/docs/fields.md" "$work/fields.md"; then
    echo "Out of date. Run: cmake --build build --target reference" >&2
    exit 1
fi

good=()
for scene in "$root"/scenes/*.json "$root"/examples/looks/*.json; do good+=(--instance "$scene"); done
jsonschema "${good[@]}" "$work/schema.json"

# Each has one fault, so together they give one error each.
bad=()
while read -r entity; do
    file=$work/bad${#bad[@]}.json
    echo "{\"wakefx\": 1, \"entities\": [$entity]}" >"$file"
    bad+=(--instance "$file")
done <<'END'
{"trail": {"widht": 3}}
{"trail": {"alpha": 2}}
{"trail": {"blend": "add"}}
{"trail": {"color": [1, 0]}}
{"trail": {"segments": 4}}
{"rope": {"segments": 2.5}}
{"line": {}}
{"motion": {"keys": [[0, 1]]}}
{"tail": {}}
END
errors=$(jsonschema --error-format $'refused\n' "${bad[@]}" "$work/schema.json" 2>&1 || true)
test "$(grep -c '^refused$' <<<"$errors")" -eq $((${#bad[@]} / 2))
