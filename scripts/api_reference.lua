-- Writes docs/api.md from the public headers: each function, with the comment above it.
-- Usage: lua5.4 scripts/api_reference.lua ROOT >docs/api.md

local HEADERS = { "wakefx.h", "scene.h", "gl.h", "sdl_gpu.h" }
local lines = {
    "# C API reference",
    "",
    "<!-- Generated: `cmake --build build --target reference` writes this page. -->",
    "",
    "Every function, in the order of its header. The headers describe each struct's members,",
    "and [fields.md](fields.md) those of the defs. From C, call the inline functions, such as",
    "`wake_trail_defaults`. The `*_init` functions behind them are for other languages.",
}

-- A section's heading and introduction wait for its first function, since some have none.
---@type string[], string[], string[]
local heading, comment, declarations = {}, {}, {}

---@param text string
---@return string
local function escape(text)
    return (text:gsub("[%w_]*_[%w_]*", "`%0`"):gsub("``", "`"):gsub("([<*])", "\\%1"))
end

-- Declarations with no blank line between them share the comment above the first.
local function endGroup()
    if #declarations > 0 then
        table.move(heading, 1, #heading, #lines + 1, lines)
        heading = {}
        lines[#lines + 1] = "\n```text\n" .. table.concat(declarations, "\n") .. "\n```"
        for i, line in ipairs(comment) do
            local text = line:find("^    ") and line or escape(line)
            lines[#lines + 1] = (i == 1 and "\n" or "") .. text
        end
    end
    comment, declarations = {}, {}
end

for _, name in ipairs(HEADERS) do
    lines[#lines + 1] = "\n## wakefx/" .. name
    local isOpen, isIntroduction, indent = false, false, 0
    for line in io.lines(("%s/include/wakefx/%s"):format(arg[1], name)) do
        local declared = line:match("^WAKE_API (.*)") or line:match("^static inline (.*)")
        local title = line:match("^// %-%-%-%- (.-) %-+$")
        isIntroduction = title or (isIntroduction and line:find("^//"))
        if declared then
            declarations[#declarations + 1] = declared:gsub(" {$", ";")
            indent = #line - #declared
        elseif isOpen then
            declarations[#declarations + 1] = line:sub(indent + 1):gsub(" {$", ";")
        elseif title then
            heading = { "", "### " .. title }
        elseif isIntroduction then
            heading[#heading + 1] = escape(line:sub(4))
        elseif line:find("^///") and #declarations == 0 then
            comment[#comment + 1] = line:sub(5)
        else
            endGroup()
            comment = { line:match("^/// ?(.*)") }
        end
        isOpen = (declared or isOpen) and not line:find("[;{]")
    end
    endGroup()
end
print(table.concat(lines, "\n"))
