---@meta
-- LuaLS annotations for scene files and their players.

---@class wakefx.SceneSettings
---@field space "2d"|"3d"
---@field duration number
---@field width integer
---@field height integer
---@field background number[]

---@class wakefx.Scene
local Scene = {}

---Reads and checks a file. On an error the scene keeps what it held.
---@param path string
---@return wakefx.Scene self
function Scene:load(path) end

---The same from text.
---@param text string
---@param path? string What messages call it, and what the paths in it are relative to.
---@return wakefx.Scene self
function Scene:parse(text, path) end

---@param path string
---@return wakefx.Scene self
function Scene:save(path) end

---@param assignment string "FIELD=VALUE", as the command's --set.
---@return wakefx.Scene self
function Scene:override(assignment) end

---@return wakefx.SceneSettings
function Scene:getSettings() end

---The file's own prefabs, and then the built-in ones.
---@return {name: string, description: string, duration: number, builtIn: boolean}[]
function Scene:getPrefabs() end

---@param world wakefx.World
---@param name string
---@return wakefx.Prefab
function Scene:getPrefab(world, name) end

---After loading again, brings the world's prefabs and live instances up to date.
---@param world wakefx.World
function Scene:reload(world) end

---Applies one of the file's presets, or else a built-in one.
---@param target wakefx.Style
---@param name string
function Scene:applyPreset(target, name) end

---Creates the scene's entities in a world, which the player steps from then on.
---@param world wakefx.World
---@return wakefx.Player
function Scene:newPlayer(world) end

---@class wakefx.Player
local Player = {}

---@param time number Seconds from the start. It may not go back.
function Player:advance(time) end

function Player:restart() end

---Says where the pointer will be at the end of the next advance.
---@param position wakefx.Point
---@overload fun(self, x: number, y: number, z?: number)
function Player:point(position) end

---@return number
function Player:getTime() end

---@param name string Of an entity.
---@param kind wakefx.Kind
---@param copy? integer Of an entity with a `count`, from 1.
---@return wakefx.Effect?
function Player:find(name, kind, copy) end

---@param width number
---@param height number
---@return wakefx.View
function Player:getView(width, height) end

---Takes its effects out of the world.
function Player:destroy() end
