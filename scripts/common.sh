# What the scripts share: the Debian packages that they need, and how to install and build.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${WAKEFX_BUILD:-$root/build}
jobs=${WAKEFX_JOBS:-$(getconf _NPROCESSORS_ONLN)}

command_packages=(
    gcc g++ libc6-dev make cmake ninja-build pkg-config
    libjansson-dev libegl-dev libgl-dev libopengl-dev libgles-dev libegl-mesa0 libgl1-mesa-dri
    libsdl2-dev libpng-dev libwebp-dev libcsv-dev libstb-dev
)
test_packages=(
    "${command_packages[@]}"
    libcmocka-dev libsimde-dev ffmpeg imagemagick jq webp xvfb xauth xdotool python3-jsonschema
    lua5.4 liblua5.4-dev luajit libluajit-5.1-dev love
)

# install_packages PACKAGE...: installs those that are missing. Without apt it only lists them.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. If the next step fails, install its equivalents of these"
        echo "Debian packages: $*"
        return
    fi
    local package missing=()
    for package in "$@"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        echo "Packages are missing, and there is no sudo. As root, run:" >&2
        echo "  apt-get install --no-install-recommends ${missing[*]}" >&2
        return 1
    fi
    echo "Installing with $( ((EUID == 0)) || echo 'sudo ')apt-get: ${missing[*]}"
    # One unreachable source fails the update, though the others may hold all that is needed.
    as_root apt-get update -qq || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${missing[@]}" >/dev/null
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# configure FOLDER [CMAKE OPTION...]: a folder that is already set up keeps its generator.
configure() {
    local generator=()
    if [[ ! -e $1/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
    cmake -S "$root" -B "$1" ${generator[@]+"${generator[@]}"} --log-level=NOTICE "${@:2}"
}

# build_shared FOLDER: the shared libraries with debug information, as the .deb and the ABI checks
# take them.
build_shared() {
    configure "$1" -DBUILD_SHARED_LIBS=ON -DCMAKE_BUILD_TYPE=RelWithDebInfo -DCMAKE_C_COMPILER=gcc \
        -DCMAKE_INSTALL_PREFIX=/usr -DWAKEFX_TESTS=OFF -DWAKEFX_EXAMPLES=OFF -DWAKEFX_BENCH=OFF
    cmake --build "$1" --parallel "$jobs" "${@:2}"
}

# describe_abi LIBRARY: its public functions and types, with no paths or line numbers.
describe_abi() {
    abidw --headers-dir "$root/include" --drop-private-types --exported-interfaces-only \
        --drop-undefined-syms --no-corpus-path --no-comp-dir-path --no-show-locs --short-locs \
        --no-elf-needed "$1"
}

# For tests that install the .deb, which two lanes of CI may reach at once. The lock lasts until the
# shell that calls this exits.
claim_system_package() {
    exec 9>"${TMPDIR:-/tmp}/wakefx-deb.lock"
    flock 9
    ! dpkg -s wakefx &>/dev/null || {
        echo "A wakefx package is installed already; remove it first." >&2
        exit 1
    }
}
