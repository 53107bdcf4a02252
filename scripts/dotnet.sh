# What the scripts for .NET share: its SDK, and how to build the NuGet packages.
# shellcheck shell=bash
# shellcheck source=web.sh
source "$(dirname "${BASH_SOURCE[0]}")/web.sh"

dotnet_packages=(gcc gcc-aarch64-linux-gnu libc6-dev-arm64-cross gcc-mingw-w64-x86-64-posix)
net=$build/dotnet

# MSBuild reads these as properties. Restores take wakefx from this build, and never from a cache of an older one.
export WakefxBuild=$net RestoreAdditionalProjectSources=$build/packages RestorePackagesPath=$net/nuget
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false

# Debian has no .NET.
install_dotnet() {
    ! command -v dotnet >/dev/null || return 0
    if [[ ! -d $net/sdk ]]; then
        command -v micromamba >/dev/null || {
            echo "Install the .NET SDK, version 10 or later, or micromamba to fetch it." >&2
            return 1
        }
        micromamba create -q -y -p "$net/sdk" -c conda-forge 'dotnet-sdk>=10' >/dev/null
    fi
    export DOTNET_ROOT=$net/sdk/lib/dotnet PATH=$net/sdk/lib/dotnet:$PATH
}

build_native() { # RUNTIME [TOOLCHAIN]
    cmake -S "$root/bindings/dotnet/native" -B "$net/$1" -G Ninja --log-level=NOTICE -DCMAKE_BUILD_TYPE=Release \
        -DJANSSON_DIR="$jansson" -DWAKEFX_WERROR=ON ${2:+--toolchain "$root/cmake/toolchains/$2.cmake"}
    cmake --build "$net/$1" --parallel "$jobs"
}

generate_dotnet() {
    build_wasm # the generator reads the field table from it
    node "$root/bindings/generate/dotnet.js" "$wasm/wakefx.wasm" "$root/bindings/dotnet/Wakefx/Generated"
}

# Leaves both packages in build/packages.
build_dotnet() {
    install_dotnet
    install_packages "${dotnet_packages[@]}"
    generate_dotnet
    build_native linux-x64
    build_native linux-arm64 aarch64
    build_native win-x64 mingw
    cat "$root/LICENSE" "$jansson/LICENSE" >"$net/LICENSES.txt"
    mkdir -p "$build/packages"
    rm -rf "$net"/nuget/wakefx*
    dotnet pack "$root/bindings/dotnet" --verbosity quiet --output "$build/packages"
}
