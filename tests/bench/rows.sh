#!/usr/bin/env bash
# wakefx-bench has the rows that it promises, on so few effects that it ends at once.
# shellcheck source=../tool/common.sh
source "$(dirname "$0")/../tool/common.sh"

"$program" --json --quick --n 20 --case looks >looks.json
count() { jq "map(select($1)) | length" looks.json; }
above "$(count '.case | startswith("preset/")')" 24
equal "$(count '.case | startswith("layout/")')" 7
equal "$(count '[.ns, .x_plain, .x_frame, .x_memset, .gpu_us] | min > 0')" "$(count true)"

figure() { jq -r ".[] | select(.case == \"$1\") | .$2" looks.json; }
near "$(figure layout/default vertices)" $((20 * 64 * 2)) 40
above "$(figure layout/default vertices)" "$(figure feature/lod-0.5 vertices)"
equal "$(figure preset/neon gpu_path) $(figure preset/storm gpu_path)" 'yes no'

cases() { "$program" --json --quick --n 20 "$@" | jq -r 'map(.case + ":" + .setup) | join(" ")'; }
equal "$(cases --only /glo)" 'feature/glow:typical'
equal "$(cases --case material)" 'material:typical particles:typical particles-gl-layout:typical'
equal "$(cases --only mitred)" 'trails-mitred:best case'
refused 2 'no row matches' --json --only nothing
refused 2 'no row matches' --case nothing
