-- Checks a page of the manual: its links to files, and its code blocks, by language.
-- Usage: check.lua PAGE SCRATCH_FOLDER
--
-- c     It is linked and run. With no main it becomes a function's body, with `world`, `mesh` and
--       `dt` in scope and its static functions and types moved above it. A host's function that
--       it is only given the prototype of does nothing, and returns 0.
--       One that includes SDL3 is passed over where the build has none.
-- lua   The page's blocks run in order, as one script.
-- js and csharp blocks are run by tests/web/package.test.js and tests/dotnet/run.
-- json  A scene must pass `wakefx info`; anything else must parse.
-- sh    Lines that call wakefx are run, rendering small. The rest are parsed here. They and the
--       cmake blocks are run by tests/docs/commands, or with their language's package.
--
-- A comment before a block adds to it: <!-- given: CODE --> is hidden code that comes first, and
-- <!-- file: NAME --> saves the block for later ones to use.

local page, scratch = arg[1], arg[2]
local failures = 0

---@class Block
---@field language string
---@field line integer Of the first line of code.
---@field code string
---@field given string
---@field file? string

---@param text string
---@return string
local function quote(text)
    return "'" .. text:gsub("'", "'\\''") .. "'"
end

---@param name string
---@param text string
local function save(name, text)
    local file <close> = assert(io.open(scratch .. "/" .. name, "wb"))
    assert(file:write(text))
end

---@param line integer
---@param problem string
local function report(line, problem)
    io.stderr:write(("%s:%d: %s\n"):format(page, line, problem))
    failures = failures + 1
end

---@param line integer
---@param command string
local function run(line, command)
    save("command.sh", "set -eo pipefail\n" .. command .. "\n")
    if not os.execute(("cd %s && bash command.sh >output </dev/null"):format(quote(scratch))) then
        report(line, "this block failed")
    end
end

---@param text string
---@param line integer
local function checkLinks(text, line)
    for target in text:gsub("`.-`", ""):gmatch("%]%(([^)#%s]+)") do
        local file <close> = io.open(page:gsub("[^/]*$", "") .. target)
        if not file and not target:find("^%a+:") then
            report(line, "no such file: " .. target)
        end
    end
end

---@return Block[]
local function readPage()
    local blocks, open, prose, number, indent = {}, nil, "", 0, ""
    for line in io.lines(page) do
        number = number + 1
        local margin, language = line:match("^(%s*)```(%S*)")
        if open and language then
            blocks[#blocks + 1], open, prose = open, nil, ""
        elseif open then
            open.code = open.code .. line:sub(#indent + 1) .. "\n"
        elseif language then
            indent = margin
            open = { language = language, line = number + 1, code = "" }
            open.given = prose:match("<!%-%- given:(.-)%-%->") or ""
            open.file = prose:match("<!%-%- file: (%S+) %-%->")
        else
            prose = prose .. line .. "\n"
            checkLinks(line, number)
        end
    end
    return blocks
end

local COMPILE = '$CC $CFLAGS $SDL3_FLAGS -std=c11 -Wall -Werror -Wno-unused -Wno-uninitialized '
    .. '-Wno-missing-braces -I "$ROOT/include" block.c'
local PRELUDE = [[
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wakefx/gl.h>
#include <wakefx/scene.h>
#include <wakefx/sdl_gpu.h>
]]

local MAIN = [[
long host_stub(void) { return 0; }

int main(void) {
    wake_world *world = wake_world_create(WAKE_2D, NULL);
    wake_mesh *mesh = wake_mesh_create(world, NULL);
    wake_create(world, WAKE_LIGHTNING);
    wake_move_end(world, wake_create(world, WAKE_BEAM), 100, 0, 0);
    wake_step(world, 0.01);
    wake_build(world, NULL, mesh);
    fragment(world, mesh, 1.0 / 60);
    return 0;
}
]]

---@param block Block
---@return string
local function wrapFragment(block)
    local outside, inside, inDefinition, number = {}, {}, false, block.line
    for line in block.code:gmatch("(.-)\n") do
        local opens = line:find("^static ") or line:find("^typedef ") or line:find("^#include")
        local part = (opens or inDefinition) and outside or inside
        part[#part + 1] = ("#line %d %q\n%s\n"):format(number, page, line)
        local complete = line:find("^#") or line:find("^}") or line:find("^%S.*[;}]%s*$")
        inDefinition = part == outside and not complete
        number = number + 1
    end
    return ("%s%s\n%svoid fragment(wake_world *world, wake_mesh *mesh, double dt) {{\n%s}}\n%s")
        :format(PRELUDE, block.given, table.concat(outside), table.concat(inside), MAIN)
end

local checks, script = {}, {}

---@param block Block
function checks.c(block)
    local whole, flags = block.given .. block.code, ""
    if whole:find("<SDL3/") then
        flags = os.getenv("SDL3_LIBS")
    elseif whole:find("<SDL.h>") then
        flags = "$(pkg-config --cflags --libs sdl2)"
    end
    if not flags then
        return
    elseif block.code:find("int main%(") then
        save("block.c", ("%s\n#line %d %q\n%s"):format(block.given, block.line, page, block.code))
    else
        save("block.c", wrapFragment(block))
        for name in block.given:gmatch("([%w_]+)%b()[,;]") do
            flags = flags .. (" -Wl,--defsym=%s=host_stub"):format(name)
        end
    end
    run(block.line, ('%s %s "$SCENE" "$GL" "$CORE" -ljansson -lm -o block\n'):format(COMPILE, flags)
        .. 'ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 SDL_VIDEODRIVER=offscreen '
        .. 'LD_LIBRARY_PATH=${SCENE%/*}:${GL%/*}:${CORE%/*} timeout 100 ./block')
end

-- Each block keeps its line in the page, so that errors point there.
---@param block Block
function checks.lua(block)
    while #script < block.line - 2 do
        script[#script + 1] = ""
    end
    script[#script + 1] = block.given:gsub("\n", " ")
    for line in block.code:gmatch("(.-)\n") do
        script[#script + 1] = line
    end
end

---@param block Block
function checks.json(block)
    local name = block.file or "block.json"
    if block.code:find('"wakefx"%s*:') then
        save(name, block.code)
        run(block.line, '"$WAKEFX" info ' .. quote(name))
    else
        local members = block.code:find('^%s*"')
        save("block.json", members and "{" .. block.code .. "}" or block.code)
        run(block.line, "jq . block.json")
    end
end

---@param block Block
function checks.sh(block)
    save("block.sh", block.code)
    local commands = { "bash -n block.sh", block.given, [[
wakefx() {
    case $1 in
    view) ;;
    render) "$WAKEFX" "$@" --size 64x36 --fps 4 ;;
    *) "$WAKEFX" "$@" ;;
    esac
}]] }
    for line in block.code:gsub("\\\n", " "):gmatch("(.-)\n") do
        commands[#commands + 1] = line:gsub("^build/", ""):match("^wakefx .*")
    end
    run(block.line, table.concat(commands, "\n"))
end

assert(os.execute(("rm -rf %s && mkdir -p %s"):format(quote(scratch), quote(scratch))))
for _, block in ipairs(readPage()) do
    if block.file then
        save(block.file, block.code)
    end
    if checks[block.language] then
        checks[block.language](block)
    elseif block.language == "" then
        report(block.line, "name this block's language, or call it text")
    end
end
if #script > 0 then
    save("page.lua", table.concat(script, "\n"))
    run(1, 'LUA_CPATH="$MODULES/?.so" LUA_PATH="$MODULES/?.lua" "$LUA" page.lua')
end
os.exit(failures == 0)
