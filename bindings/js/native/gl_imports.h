#ifndef WAKEFX_JS_GL_IMPORTS_H
#define WAKEFX_JS_GL_IMPORTS_H

#define IMPORT(module, name) __attribute__((import_module(module), import_name(name)))

void *find_gl_function(const char *wanted);

#endif
