std = "min"
max_line_length = 100
files["examples/love"] = { std = "luajit+love" }
files["bindings/lua/wakefx/love.lua"] = { std = "luajit+love" }
files["tests/lua/love"] = { std = "luajit+love" }
files["bindings/lua/meta"] = { unused = false }
files["scripts"] = { std = "lua54" }
files["tests/docs"] = { std = "lua54" }
