-- Checks that includes run one way. Paths are relative to the project's root.
-- Usage: git ls-files | lua5.4 scripts/includes.lua [FILE...]
-- It reads every C and C++ file named on standard input. With FILEs, it reports only their faults.

-- A folder of these parts may include its own files and those of lower layers, but not its equals.
local LAYERS = {
    src = {
        base = 1, fields = 2, material = 3, path = 4, sim = 5, mesh = 5,
        prefab = 6, query = 7, view = 7, world = 8,
    },
    scene = { base = 1, document = 2, edit = 3, compile = 3, api = 4, player = 5, generate = 5 },
}

-- A part is a folder of the root. Any part may include these two, and its own files.
local SHARED_PARTS = { include = true, common = true }

-- Parts with no public header, and who may include their own. The web package supplies the GL
-- functions that backends/gl/driver.h lists.
local USERS = {
    tool = { tests = true, fuzz = true, bench = true },
    preview = { tool = true, tests = true, bindings = true },
    ["backends/gl/driver.h"] = { bindings = true },
    ["backends/common/shading.h"] = { tests = true },
}

-- A test compiles these into its own build of the core, in the place of the files named.
local STAND_INS = {
    ["tests/core/emulated_cpu.c"] = "src/base/cpu.c",
    ["tests/core/emulate_avx512.h"] = "src/base/compiler.h",
}

local SOURCE_EXTENSIONS = { c = true, h = true, cpp = true, hpp = true }

---@class Include
---@field from string
---@field line integer
---@field to string

-- ---- Reading

---@param path string
---@return string path Without any "." or "..".
local function normalize(path)
    local names = {}
    for name in path:gmatch("[^/]+") do
        if name == ".." and #names > 0 then
            names[#names] = nil
        elseif name ~= "." then
            names[#names + 1] = name
        end
    end
    return table.concat(names, "/")
end

---@param a string
---@param b string
---@return integer count Of the folders that both paths begin with.
local function sharedFolders(a, b)
    local count = 0
    for stop in a:gmatch("()/") do
        count = count + (a:sub(1, stop) == b:sub(1, stop) and 1 or 0)
    end
    return count
end

---Finds the file that an include names, without knowing the build's search paths.
---@param files string[]
---@param exists table<string, boolean>
---@param from string
---@param name string
---@param quoted boolean
---@return string? path Nothing for a system header or a generated one.
local function resolve(files, exists, from, name, quoted)
    for _, folder in ipairs({ quoted and from:match("^.*/") or "", "", "include/", "src/" }) do
        local path = normalize(folder .. name)
        if exists[path] then
            return path
        end
    end
    local nearest, most = nil, -1
    for _, path in ipairs(quoted and files or {}) do
        if path:sub(-#name - 1) == "/" .. name then
            -- Among equals, a file of the core is the least likely.
            local nearness = sharedFolders(from, path) + (path:find("^src/") and 0 or 0.5)
            if nearness > most then
                nearest, most = path, nearness
            end
        end
    end
    return nearest
end

---@param names fun(): string?
---@return Include[]
local function readIncludes(names)
    local files, exists, includes = {}, {}, {}
    for path in names do
        -- Releases are kept exactly as they were.
        local wanted = SOURCE_EXTENSIONS[path:match("%.(%w+)$")] and not path:find("^tests/compat/")
        local file = wanted and io.open(path) -- git also lists files that were just deleted
        if file then
            file:close()
            files[#files + 1], exists[path] = path, true
        end
    end
    table.sort(files)
    for _, from in ipairs(files) do
        local line = 0
        for text in io.lines(from) do
            line = line + 1
            local opening, name = text:match('^%s*#%s*include%s*(["<])([^">]+)')
            local to = name and resolve(files, exists, from, name, opening == '"')
            if to then
                includes[#includes + 1] = { from = from, line = line, to = to }
            end
        end
    end
    return includes
end

-- ---- The rules

---@param part string
---@param from string
---@param to string
---@return string? fault
local function checkLayers(part, from, to)
    local layers = LAYERS[part]
    local upper, lower = from:match("/([^/]+)"), to:match("/([^/]+)")
    if upper == lower then
        return nil
    elseif not (layers[upper] and layers[lower]) then
        local unknown = layers[upper] and lower or upper
        return ("%s/%s has no layer in scripts/includes.lua"):format(part, unknown)
    elseif layers[upper] == layers[lower] then
        return ("%s/%s and %s/%s must not know each other"):format(part, upper, part, lower)
    elseif layers[upper] < layers[lower] then
        return ("%s/%s is below %s/%s"):format(part, upper, part, lower)
    end
end

---@param include Include
---@return string? fault
local function checkDirection(include)
    local from = STAND_INS[include.from] or include.from
    local user, owner = from:match("^[^/]+"), include.to:match("^[^/]+")
    local users = USERS[owner] or USERS[include.to] or {}
    if user == "include" and owner ~= "include" then
        return "a public header may include only public headers"
    elseif user == owner and LAYERS[owner] then
        return checkLayers(owner, from, include.to)
    elseif not (user == owner or SHARED_PARTS[owner] or users[user]) then
        return ("that file is private to %s/"):format(owner)
    end
end

---A source file and its header are one unit.
---@param path string
---@return string
local function unitOf(path)
    return (path:gsub("%.%w+$", ""))
end

---The shortest circle that begins with one include, by a breadth-first search.
---@param include Include
---@param byUnit table<string, Include[]>
---@return string? fault
local function checkCircle(include, byUnit)
    local home, first = unitOf(include.from), unitOf(include.to)
    if home == first then
        return nil
    end
    local queue, routes = { first }, { [first] = home .. " -> " .. first }
    for _, unit in ipairs(queue) do
        for _, onward in ipairs(byUnit[unit] or {}) do
            local reached = unitOf(onward.to)
            if not routes[reached] then
                queue[#queue + 1], routes[reached] = reached, routes[unit] .. " -> " .. reached
            end
        end
    end
    return routes[home] and "a circle: " .. routes[home]
end

-- ---- The report

local includes, byUnit, chosen = readIncludes(io.lines()), {}, {}
for _, include in ipairs(includes) do
    local unit = unitOf(include.from)
    byUnit[unit] = byUnit[unit] or {}
    table.insert(byUnit[unit], include)
end
for _, path in ipairs(arg) do
    chosen[path] = true
end

local passed = true
for _, include in ipairs(includes) do
    local fault = (#arg == 0 or chosen[include.from])
        and (checkDirection(include) or checkCircle(include, byUnit))
    if fault then
        print(("%s:%d: includes %s: %s"):format(include.from, include.line, include.to, fault))
        passed = false
    end
end
os.exit(passed)
