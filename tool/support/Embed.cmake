# Writes text files as a C list of embedded_file.
# cmake -DLIST=name -DFILES=a|b -DOUTPUT=file.c -P Embed.cmake
string(REPLACE "|" ";" files "${FILES}")
set(arrays "")
set(rows "")
foreach(file IN LISTS files)
    cmake_path(GET file STEM LAST_ONLY name)
    string(MAKE_C_IDENTIFIER "text_${name}" array)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char ${array}[] = {${bytes}0};\n")
    string(APPEND rows "    {\"${name}\", (const char *)${array}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"support/embedded.h\"\n${arrays}"
    "const embedded_file ${LIST}[] = {\n${rows}    {NULL, NULL}};\n")
