#!/usr/bin/env bash
# LÖVE draws a tube, a tiled sine, lit smoke and haze as wakefx_gl does. Usage: compare.sh WAKEFX
set -euo pipefail
here=$(realpath "$(dirname "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
timeout 120 xvfb-run -a love "$here" "$work/love.png"
"$1" render "$here/scene.json" -o "$work/gl.png"
cd "$work"
for top in 0 60 120 180; do
    gap=$(convert love.png gl.png -alpha off -compose difference -composite -crop "320x60+0+$top" -format '%[fx:mean]' info:)
    light=$(convert gl.png -alpha off -crop "320x60+0+$top" -format '%[fx:mean]' info:)
    echo "From row $top the mean light is $light, and the mean difference $gap."
    awk "BEGIN { exit !($light > 0.02 && $gap < 0.02 * $light) }"
done
