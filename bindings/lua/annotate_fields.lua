-- Writes LuaLS classes for the fields of each kind, from the core's field table.
-- Usage: annotate_fields.lua MODULE_FOLDER OUTPUT

package.cpath = arg[1] .. "/?.so;" .. arg[1] .. "/?.dll"
local wakefx = require("wakefx")

local KINDS = {
    "Style", "Trail", "Blade", "Line", "Beam", "Lightning", "Rope", "Ghosts", "Particles",
    "Collider",
}
local TYPES = {
    number = "number",
    integer = "integer",
    texture = "integer|table|userdata",
    vector = "wakefx.Point|number",
    color = "wakefx.Color",
    list = "number[]",
    keys = "number[][]",
}

---@param field wakefx.Field
---@return string
local function typeOf(field)
    local types = { TYPES[field.type] }
    for _, word in ipairs(field.words) do
        types[#types + 1] = (word == "true" or word == "false") and word or ("%q"):format(word)
    end
    return field.type == "bool" and "boolean" or table.concat(types, "|")
end

local lines = { "---@meta" }
for _, kind in ipairs(KINDS) do
    local isEffect = kind ~= "Style" and kind ~= "Collider"
    local parent = isEffect and ": wakefx.EffectFields" or ""
    lines[#lines + 1] = ("\n---@class wakefx.%sFields%s"):format(kind, parent)
    for _, field in ipairs(wakefx.getFields(kind:lower())) do
        if not (isEffect and field.ofStyle) then
            local line = ("---@field %s? %s # %s"):format(field.name, typeOf(field), field.help)
            lines[#lines + 1] = line
        end
    end
end

local file = assert(io.open(arg[2], "w"))
assert(file:write(table.concat(lines, "\n"), "\n"))
assert(file:close())
