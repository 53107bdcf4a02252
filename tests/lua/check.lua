-- The assertions that the Lua tests share.
local check = {}

---@param found any
---@param expected any
function check.equal(found, expected)
    if found ~= expected then
        error(("expected %s, found %s"):format(tostring(expected), tostring(found)), 2)
    end
end

---@param found number|number[]
---@param expected number|number[]
---@param margin? number
function check.near(found, expected, margin)
    if type(expected) == "number" then
        found, expected = { found }, { expected }
    end
    local close = #found == #expected
    for i = 1, #expected do
        close = close and math.abs(found[i] - expected[i]) <= (margin or 1e-4)
    end
    if not close then
        local lists = { table.concat(expected, ", "), table.concat(found, ", ") }
        error(("expected %s, found %s"):format(lists[1], lists[2]), 2)
    end
end

---The call must raise an error whose message holds `text`.
---@param text string
---@param call function
function check.fails(text, call, ...)
    local succeeded, message = pcall(call, ...)
    if succeeded or not tostring(message):find(text, 1, true) then
        error(("expected an error with '%s', found: %s"):format(text, tostring(message)), 2)
    end
end

---The least and greatest of one component of a flat array.
---@param array number[]
---@param component integer From 1.
---@param width integer
---@return number[]
function check.range(array, component, width)
    local least, most = math.huge, -math.huge
    for i = component, #array, width do
        least, most = math.min(least, array[i]), math.max(most, array[i])
    end
    return { least, most }
end

return check
