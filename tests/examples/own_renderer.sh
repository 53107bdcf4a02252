#!/usr/bin/env bash
# The example with a renderer of its own draws what wakefx_gl draws, within 1%.
# Usage: own_renderer.sh EXAMPLE WAKEFX
set -euo pipefail
example=$1 wakefx=$2
scene=$(realpath "$(dirname "$0")/../../examples/own_renderer/scene.json")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The lower exposure shows the light that is brighter than white, such as the neon's core of 16.
for exposure in 1 0.06; do
    jq ".exposure = $exposure" "$scene" >scene.json
    ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0 xvfb-run -a "$example" scene.json own.bmp
    "$wakefx" render scene.json -o ours.png
    gap=$(convert own.bmp ours.png -alpha off -compose difference -composite -format '%[fx:mean]' info:)
    light=$(convert ours.png -alpha off -format '%[fx:mean]' info:)
    echo "At exposure $exposure the mean light is $light, and the mean difference $gap."
    awk "BEGIN { exit !($light > 0.01 && $gap < 0.01 * $light) }"
done
