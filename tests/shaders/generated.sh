#!/usr/bin/env bash
# The translated shaders are what wakefx.glsl gives today.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$root/scripts/shaders" "$work"
diff --exclude=wakefx.glsl "$root/shaders" "$work" || {
    echo "Run scripts/shaders." >&2
    exit 1
}
