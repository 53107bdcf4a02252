# shellcheck shell=bash
# What the command's tests share. Each takes the command's path, and works in a scratch folder.
set -euo pipefail
export LC_ALL=C MESA_GL_VERSION_OVERRIDE=3.3
# A sanitizer's own status is 1, which would pass for a refusal. And the leak checker can crash on
# its record of a driver's thread-local storage, which it does not need.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:exitcode=99:intercept_tls_get_addr=0
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-}:exitcode=99
unset DISPLAY WAYLAND_DISPLAY WAKEFX_KERNEL

program=$(realpath "$1")
scratch=$(mktemp -d)
children=()
clean_up() {
    for child in "${children[@]}"; do kill "$child" 2>/dev/null || true; done
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT
cd "$scratch" || exit

wakefx() { "$program" "$@"; }

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

equal() { [[ $1 == "$2" ]] || fail "got '$1', not '$2'"; }

near() { # VALUE EXPECTED TOLERANCE
    awk -v a="$1" -v b="$2" -v d="$3" 'BEGIN { exit !(a ~ /[0-9]/ && a - b <= d && b - a <= d) }' ||
        fail "got '$1', not $2 within $3"
}

above() { awk -v a="$1" -v b="$2" 'BEGIN { exit !(a > b) }' || fail "got '$1', not above $2"; }

same_file() { cmp -s "$1" "$2" || fail "$1 and $2 differ"; }
other_file() { ! cmp -s "$1" "$2" || fail "$1 and $2 are the same"; }

refused() { # STATUS PATTERN ARGUMENT...: ends with that status and message, and prints nothing else
    local status=0
    wakefx "${@:3}" >"$scratch/.out" 2>"$scratch/.err" || status=$?
    ((status == $1)) || fail "status $status, not $1, from ${*:3}: $(<"$scratch/.err")"
    grep -qE -- "$2" "$scratch/.err" || fail "no '$2' from ${*:3} in: $(<"$scratch/.err")"
    [[ ! -s $scratch/.out ]] || fail "${*:3} printed: $(<"$scratch/.out")"
}

channel() { convert "$1" -format "%[fx:round(255 * p{$2,$3}.${4:-r})]" info:; } # FILE X Y [r|g|b]
size_of() { identify -format '%wx%h' "$1"; }

# A 2D scene of 64x36 that lasts a second.
scene() { # FILE ENTITIES [MORE_KEYS]
    echo "{\"wakefx\": 1, \"space\": \"2d\", \"size\": [64, 36], \"duration\": 1, ${3:+$3,}
          \"entities\": [$2]}" >"$1"
}

# It crosses the scene at 50 pixels a second.
comet_scene() {
    scene "$1" '{"name": "comet", "motion": {"keys": [[0, 7, 18], [1, 57, 18]]},
                 "trail": {"lifetime": 0.4, "widthHead": 8, "widthTail": 8}}'
}

# One track, once round a circle of radius 1 in two seconds.
circle_recording() { # FILE [X0 Y0]
    awk -v x="${2:-0}" -v y="${3:-0}" 'BEGIN { print "t,x,y"; for (i = 0; i <= 100; i++)
        printf "%g,%.6f,%.6f\n", i / 50, x + cos(i * 0.0628318531), y + sin(i * 0.0628318531) }' >"$1"
}
