# Writes each name.stage.glsl of SHADERS into the header OUTPUT, as shader_name_stage.
# They are arrays of bytes because compilers limit the length of a string.
set(text "// Generated from the .glsl files.\n")
foreach(shader IN LISTS SHADERS)
    cmake_path(GET shader STEM LAST_ONLY stem)
    string(MAKE_C_IDENTIFIER ${stem} name)
    file(READ ${shader} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    string(REPLACE "0x0a," "0x0a,\n" bytes ${bytes})
    string(APPEND text "static const char shader_${name}[] = {\n${bytes}0};\n")
endforeach()
file(WRITE ${OUTPUT} "${text}")
