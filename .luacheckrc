std = "min"
max_line_length = 100
files["examples/love"] = { std = "luajit+love" }
files["lua/wakefx/love.lua"] = { std = "luajit+love" }
files["lua/meta"] = { unused = false }
files["tests/docs"] = { std = "lua54" }
