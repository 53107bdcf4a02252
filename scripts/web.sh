# What the scripts for the web share: its tools, and how to build the npm package.
# shellcheck shell=bash
# shellcheck source=common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

web_packages=(cmake ninja-build clang llvm lld wasi-libc binaryen libgl-dev)
wasm=$build/wasm
jansson=$wasm/jansson-2.14
jansson_sha256=c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b
export PATH=$root/node_modules/.bin:$PATH

install_node_modules() {
    command -v npm >/dev/null || install_packages nodejs npm
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] || (cd "$root" && npm ci --silent)
}

# Debian has no jansson for WebAssembly, so its source comes from beside the native package.
fetch_jansson() {
    [[ ! -d $jansson ]] || return 0
    mkdir -p "$wasm"
    local package archive=$wasm/jansson.tar.gz
    apt-cache show libjansson4 2>/dev/null | grep ^Filename >/dev/null || as_root apt-get update -qq
    package=$(cd "$wasm" && apt-get download --print-uris libjansson4 | cut -d "'" -f 2)
    /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User=root download-file "${package%/*}/jansson_2.14.orig.tar.gz" \
        "$archive" "SHA256:$jansson_sha256"
    tar -xzf "$archive" -C "$wasm"
}

install_web_tools() {
    install_packages "${web_packages[@]}"
    install_packages "libclang-rt-$(clang -dumpversion | cut -d . -f 1)-dev-wasm32"
    install_node_modules
    fetch_jansson
}

build_wasm() {
    install_web_tools
    cmake -S "$root/bindings/js/native" -B "$wasm" -G Ninja --log-level=NOTICE -DCMAKE_BUILD_TYPE=Release \
        --toolchain "$root/cmake/toolchains/wasm.cmake" -DJANSSON_DIR="$jansson" -DWAKEFX_WERROR=ON
    cmake --build "$wasm" --parallel "$jobs"
}

# Leaves the package ready to import, in bindings/js/dist.
build_js() {
    local package=$root/bindings/js
    build_wasm
    node "$root/bindings/generate/js.js" "$wasm/wakefx.wasm" "$package/src/generated"
    rm -rf "$package/dist"
    tsc -p "$package"
    cp "$wasm/wakefx.wasm" "$package/dist"
    cat "$root/LICENSE" "$jansson/LICENSE" /usr/share/doc/wasi-libc/copyright >"$package/dist/LICENSES.txt"
}

build_editor() {
    build_js
    vite build "$root/editor" --outDir "$build/editor" --logLevel warn
}
