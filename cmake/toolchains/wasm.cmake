# WebAssembly with SIMD, by clang and Debian's wasi-libc. WASI_SYSROOT names another sysroot.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang CACHE FILEPATH "")
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(WASI_SYSROOT /usr CACHE PATH "Holds include/wasm32-wasi and lib/wasm32-wasi")
# No bulk memory: V8 leaves WebAssembly for each memory.copy, which costs more than a short loop.
set(CMAKE_C_FLAGS_INIT "--sysroot=${WASI_SYSROOT} -msimd128 -msign-ext -mnontrapping-fptoint -ftls-model=local-exec")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
