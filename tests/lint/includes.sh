#!/usr/bin/env bash
# scripts/includes.lua passes a sound tree, and finds each kind of fault that is added to it.
# Usage: tests/lint/includes.sh LUA
set -euo pipefail
lua=$1 script=$(realpath "$(dirname "$0")/../../scripts/includes.lua")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

add() { # FILE [INCLUDE...]
    mkdir -p "$(dirname "$1")"
    touch "$1"
    (($# == 1)) || printf '#include %s\n' "${@:2}" >>"$1"
}

make_sound_tree() {
    rm -rf "${scratch:?}"/*
    add include/wakefx/wakefx.h '<stdint.h>'
    add common/vector.h '<wakefx/wakefx.h>'
    add src/base/error.h '"common/vector.h"'
    add src/base/simd/sse2.h '"base/error.h"'
    add src/fields/field.h '"base/simd/sse2.h"'
    add src/material/style.h '"fields/field.h"'
    add src/path/path.h '"material/style.h"'
    add src/sim/rope.h '"path/path.h"'
    add src/mesh/pack.h '"path/path.h"'
    add src/query/touch.h '"sim/rope.h"'
    add src/view/mesh.h '"sim/rope.h"' '"mesh/pack.h"'
    add src/world/world.h '"query/touch.h"' '"view/mesh.h"'
    add backends/gl/device.h '"generated.h"'
    add tool/output/mesh.h '<error.h>' '"common/vector.h"'
    add tool/show/a.h
    add tool/show/b.h
    add tool/show/c.h
    add tool/show/a.c '"a.h"' '"b.h"' '"mesh.h"'
    add tool/show/b.c '"b.h"' '"show/c.h"'
    add tests/tool/test.c '"mesh.h"'
}

check() { find . -type f | cut -c 3- | "$lua" "$script" "$@"; }

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

finds() { # TEXT FILE INCLUDE
    local report
    make_sound_tree
    add "$2" "$3"
    ! report=$(check) || fail "$2 may include $3"
    grep -q "^$2:[0-9]*: includes .*$1" <<<"$report" || fail "no '$1' for $2 in: $report"
}

make_sound_tree
check || fail "a sound tree was refused"

finds 'a circle: tool/show/b -> tool/show/a -> tool/show/b$' tool/show/b.h '"a.h"'
finds 'a circle: tool/show/c -> tool/show/a -> tool/show/b -> tool/show/c$' tool/show/c.c '"a.h"'
finds 'a circle: src/base/error -> src/base/simd/sse2 ->' src/base/error.c '"base/simd/sse2.h"'

# Each layer against the next, from a new file, so that only the folders make a circle.
finds 'src/base is below src/fields' src/base/new.c '"fields/field.h"'
finds 'src/fields is below src/material' src/fields/new.c '"material/style.h"'
finds 'src/material is below src/path' src/material/new.c '"../path/path.h"'
finds 'src/path is below src/sim' src/path/new.c '"sim/rope.h"'
finds 'src/mesh is below src/query' src/mesh/new.c '"query/touch.h"'
finds 'src/view is below src/world' src/view/new.c '<world/world.h>'
finds 'must not know each other' src/sim/new.c '"mesh/pack.h"'
finds 'must not know each other' src/mesh/new.c '"sim/rope.h"'
finds 'must not know each other' src/query/new.c '"view/mesh.h"'
finds 'must not know each other' src/view/new.c '"query/touch.h"'
finds 'src/extra has no layer' src/extra/new.c '"base/error.h"'

for spelling in '"base/error.h"' '<base/error.h>' '"../src/base/error.h"' '"src/base/error.h"' '"pack.h"'; do
    finds 'private to src/' backends/gl/new.c "$spelling"
done
finds 'private to src/' tests/core/new.c '"mesh/pack.h"'
finds 'private to src/' common/new.h '"base/error.h"'
finds 'private to backends/' tool/new.c '"backends/gl/device.h"'
finds 'private to tool/' src/world/new.c '"tool/show/a.h"'
finds 'only public headers' include/wakefx/gl.h '"common/vector.h"'

# Naming files narrows the report to them.
check tool/show/a.c || fail "another file's fault was reported"
! check include/wakefx/gl.h >/dev/null || fail "the named file's fault was not reported"
