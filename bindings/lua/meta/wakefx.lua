---@meta wakefx
-- LuaLS annotations for the module. The wakefx.*Fields classes are in fields.lua, which the build
-- generates beside a copy of this file.

---@alias wakefx.Point number[]|{x: number, y: number, z?: number}
---@alias wakefx.Color number[]|{r: number, g: number, b: number, a?: number}
---@alias wakefx.EffectKind "trail"|"blade"|"line"|"beam"|"lightning"|"rope"|"ghosts"|"particles"
---@alias wakefx.Kind wakefx.EffectKind|"style"|"collider"|"clock"|"prefab"|"instance"

---@class wakefx.StyleOptions: wakefx.StyleFields
---@field preset? string Write only. Applied before the other fields.

---@class wakefx.EffectFields: wakefx.StyleOptions
---@field style? wakefx.Style The effect's style fields are those of this style.
---@field clock? wakefx.Clock nil is the world's.

---@class wakefx.Points
---@field points? wakefx.Point[]|number[] Write only. Or a flat list: x, y in 2D and x, y, z in 3D.
---@field widths? number[] A factor for each point, given along with `points`.
---@field colors? wakefx.Color[] A colour for each point, given along with `points`.

---@class wakefx.LineOptions: wakefx.LineFields, wakefx.Points

---@class wakefx.FrameLine: wakefx.Points
---@field closed? boolean
---@field style? wakefx.Style

---@class wakefx.PathOptions: wakefx.TrailFields
---@field space? "2d"|"3d" Picks the defaults. "3d" unless given.

---@class wakefx.Transform
---@field origin? wakefx.Point
---@field angle? number Radians about z. With `scale`, it gives the axes that are left out.
---@field scale? number
---@field xAxis? wakefx.Point
---@field yAxis? wakefx.Point
---@field zAxis? wakefx.Point

---@class wakefx.View
---@field width number In pixels.
---@field height number
---@field matrix? number[] Projection times view, column by column. Or give `eye` and the rest.
---@field eye? wakefx.Point
---@field cameraPosition? wakefx.Point The same as `eye`.
---@field target? wakefx.Point
---@field up? wakefx.Point
---@field fov? number Vertical, in degrees.
---@field span? number The height of an orthographic view, in place of `fov`.
---@field near? number
---@field far? number
---@field cull? boolean
---@field layers? integer[] The only layers to build.
---@field smoothingPixels? number
---@field reversedDepth? boolean
---@field sortAcrossBlends? boolean Sort additive effects by depth with the rest.
---@field lodPixels? number The error allowed on screen to save vertices; 0 is off.
---@field vertexBudget? integer The most vertices in a build; 0 is off.

---@class wakefx.MeshOptions
---@field normals? boolean
---@field premultiply? boolean
---@field previousPositions? boolean For motion vectors.
---@field shading? boolean Adds the streams that wakefx.glsl reads, and a margin to anti-alias in.
---@field positionFormat? "float"|"half"
---@field uvFormat? "float"|"half"|"unorm16"|"snorm16"
---@field normalFormat? "float"|"half"|"snorm16"

---@class wakefx.Arrays
---@field positions number[] x, y, z for each vertex.
---@field normals number[] x, y, z. A mesh has them only if it was made with `normals`.
---@field previousPositions? number[] x, y, z before the last step.
---@field uvs number[] u, v.
---@field colors number[] r, g, b, a in 0..1.
---@field indices integer[] Three for each triangle, counted from 1.

---@class wakefx.Draw
---@field firstIndex integer Counted from 1.
---@field indexCount integer
---@field layer integer
---@field material integer
---@field texture? any The picture or handle that was assigned, or a built-in texture's name.
---@field repeats boolean
---@field blend "alpha"|"additive"|"premultiplied"
---@field blendOnce boolean
---@field profile "flat"|"sine"|"neon"
---@field intensity number
---@field core number
---@field depthWrite boolean
---@field hasMaterial boolean
---@field hasAtlas boolean
---@field refracts boolean It needs a copy of the picture so far.
---@field fadesByDepth boolean It needs the scene's depth.
---@field noise? any The same for the noise.

---@class wakefx.PathPoint
---@field path integer
---@field distance number
---@field position number[]
---@field direction number[]
---@field width number
---@field age number

---@class wakefx.Ray
---@field origin number[]
---@field direction number[]
---@field length number
---@field radius number
---@field collideWith integer
---@field effect wakefx.Beam|wakefx.Rope

---@class wakefx.RayHit
---@field distance number
---@field normal wakefx.Point
---@field tag? integer
---@field reflects? boolean
---@field friction? number

---@class wakefx.Hit
---@field distance number
---@field point number[]
---@field normal number[]
---@field tag integer
---@field reflects boolean
---@field collider? wakefx.Collider

---@class wakefx.Ghost
---@field age number
---@field color number[]
---@field position number[]
---@field rotation number
---@field attitude number[]
---@field scale number[]
---@field origin number[]
---@field spriteRect number[]
---@field flipX boolean
---@field flipY boolean
---@field payload integer

---@class wakefx.Field
---@field name string
---@field type "number"|"integer"|"bool"|"choice"|"vector"|"color"|"list"|"keys"|"texture"
---@field unit string
---@field help string
---@field min number
---@field max number
---@field words string[]
---@field ofStyle boolean

---@class wakefx.RopeNode
---@field position? wakefx.Point
---@field velocity? wakefx.Point
---@field pinned? boolean
---@field severed? boolean No segment leads to the next node.
---@field restLength? number Of each of the rope's segments.

---@class wakefx.Snapshot

---@class wakefx.Thing
---@field kind? wakefx.Kind Read only; nil once it is destroyed.
local Thing = {}

---Assigns several fields: the preset first, then shorthands, then the rest.
---@param fields table
function Thing:set(fields) end

function Thing:destroy() end

---@return boolean
function Thing:isAlive() end

---@class wakefx.Movable: wakefx.Thing
local Movable = {}

---Says where it will be at the end of the next step.
---@param x number
---@param y number
---@param z? number
---@overload fun(self, position: wakefx.Point)
function Movable:move(x, y, z) end

---Says that the next move is a teleport.
function Movable:cut() end

---@class wakefx.Collider: wakefx.Movable, wakefx.ColliderFields

---@class wakefx.Style: wakefx.Thing, wakefx.StyleOptions
local Style = {}

---Draws the profile into RGBA8 pixels, for renderers without the wakefx shader.
---@param width integer
---@param height integer
---@return string
function Style:bake(width, height) end

---@class wakefx.Effect: wakefx.Movable, wakefx.Style
local Effect = {}

---Moves a blade's tip, or the `to` of a beam, bolt or rope.
---@param x number
---@param y number
---@param z? number
---@overload fun(self, position: wakefx.Point)
function Effect:moveEnd(x, y, z) end

---Lays a trail, blade, line or ghosts in a moving frame; nil returns to world space.
---@param frame? wakefx.Transform
function Effect:setFrame(frame) end

---Enters, leaves or changes a frame, with all that is there staying where it is in the world.
---@param frame? wakefx.Transform
function Effect:changeFrame(frame) end

---Moves and turns an instance or a blade. Other effects move to the origin of the transform.
---@param transform wakefx.Transform
function Effect:place(transform) end

---Records a position of a trail or blade with its own time, on the clock of World:getTime.
---@param time number
---@param position wakefx.Point
---@param tip? wakefx.Point For a blade.
function Effect:addSample(time, position, tip) end

---Forgets what is recorded or simulated.
function Effect:clear() end

---Stops emitting, fades, and frees itself.
function Effect:retire() end

---@return self
function Effect:clone() end

---@return number[][][] paths Each a list of points, head first.
function Effect:getPaths() end

---@return number
function Effect:getLength() end

---@return number[] least
---@return number[] most
function Effect:getBounds() end

---@param distance number From the head.
---@return wakefx.PathPoint?
function Effect:pointAt(distance) end

---@param position wakefx.Point
---@return wakefx.PathPoint?
---@overload fun(self, x: number, y: number, z?: number): wakefx.PathPoint?
function Effect:nearest(position) end

---Where a sphere or a capsule touches the effect, or nil.
---@param center wakefx.Point
---@param radius number
---@param otherEnd? wakefx.Point
---@return wakefx.PathPoint?
function Effect:touch(center, radius, otherEnd) end

---@class wakefx.Trail: wakefx.Effect, wakefx.TrailFields
---@class wakefx.Line: wakefx.Effect, wakefx.LineOptions
---@class wakefx.Lightning: wakefx.Effect, wakefx.LightningFields

---@class wakefx.Blade: wakefx.Effect, wakefx.BladeFields
local Blade = {}

---Where a sphere or a capsule touches what the blade has swept since a time, or nil.
---@param center wakefx.Point
---@param radius number
---@param since number
---@return wakefx.PathPoint?
---@overload fun(self, center, radius: number, otherEnd, since: number): wakefx.PathPoint?
function Blade:sweep(center, radius, since) end

---@class wakefx.Beam: wakefx.Effect, wakefx.BeamFields
local Beam = {}

---@return wakefx.Hit[] hits Those of the last step, from the start of the beam.
function Beam:getHits() end

---@class wakefx.Ghosts: wakefx.Effect, wakefx.GhostsFields
local Ghosts = {}

---@return wakefx.Ghost[] ghosts Oldest first.
function Ghosts:getGhosts() end

---@class wakefx.Particles: wakefx.Effect, wakefx.ParticlesFields
local Particles = {}

---Names the effect whose path or hits they are born on.
---@param source? wakefx.Effect
function Particles:setSource(source) end

---@return integer
function Particles:getCount() end

---Oldest first.
---@return {age: number, lifetime: number, position: number[], velocity: number[]}[]
function Particles:getParticles() end

---Nodes count from 1, and -1 is the last.
---@class wakefx.Rope: wakefx.Effect, wakefx.RopeFields
local Rope = {}

---@param node integer
---@param position wakefx.Point
---@overload fun(self, node: integer, x: number, y: number, z?: number)
function Rope:pin(node, position) end

---@param node integer
function Rope:release(node) end

---Removes the segment between a node and the next.
---@param node integer
function Rope:sever(node) end

---@param node integer
---@param impulse wakefx.Point
---@overload fun(self, node: integer, x: number, y: number, z?: number)
function Rope:push(node, impulse) end

---@param node integer
---@return wakefx.RopeNode
function Rope:getNode(node) end

---For loading a saved game. Members that are left out stay as they are.
---@param node integer
---@param state wakefx.RopeNode
function Rope:setNode(node, state) end

---Where the rope holds its last node from, or nothing if no pin does.
---@return number[]? anchor
---@return number? reach
function Rope:getTether() end

---The force that keeps a body on the last node within reach over a step.
---@param position wakefx.Point
---@param velocity wakefx.Point With the step's other forces already in it.
---@param mass number
---@param dt number
---@return number[] force
function Rope:pull(position, velocity, mass, dt) end

---@return number
function Rope:getTension() end

---@class wakefx.Timed: wakefx.Thing
local Timed = {}

---@return number
function Timed:getTime() end

---For loading a saved game.
---@param time number
function Timed:setTime(time) end

---@class wakefx.Clock: wakefx.Timed
---@field scale number 0 freezes its effects.

---@class wakefx.Prefab: wakefx.Thing
local Prefab = {}

---@return string
function Prefab:getName() end

---@return table<string, number|number[]> defaults
function Prefab:getParameters() end

---Its members are `clock`, `emitting` and its prefab's parameters.
---@class wakefx.Instance: wakefx.Effect, wakefx.Timed, wakefx.Prefab
---@field [string] any
local Instance = {}

---The layer on the entity with this name.
---@param name string
---@param kind? wakefx.Kind The entity's first layer unless given.
---@return wakefx.Effect?
function Instance:find(name, kind) end

---@class wakefx.Mesh
local Mesh = {}

---@param view? wakefx.View Flat 2D unless given.
function Mesh:build(view) end

---Appends a line that lasts until the next build.
---@param line wakefx.FrameLine
function Mesh:addLine(line) end

---@return wakefx.Draw[]
function Mesh:getDraws() end

---@return wakefx.Arrays
function Mesh:getArrays() end

---@return integer vertices
---@return integer indices
function Mesh:getCounts() end

---@return integer effects How many the last build left out to keep within `vertexBudget`.
function Mesh:getDroppedCount() end

---Raw memory, valid until the mesh changes or is collected.
---@return lightuserdata vertices x, y, z, u, v in their formats, then RGBA8: 24 bytes by default.
---@return lightuserdata indices 32 bits each, counted from 0.
function Mesh:getPointers() end

---The same for the normals of a mesh that has them.
---@return lightuserdata normals x, y, z: 12 bytes each as floats, and 8 in a 16-bit format.
function Mesh:getNormalPointer() end

---The same for a mesh made with `previousPositions`.
---@return lightuserdata positions x, y, z as floats.
function Mesh:getPreviousPositionPointer() end

---The same for a mesh made with `shading`. docs/shading.md has the layouts.
---@return lightuserdata detail 32 bytes a vertex.
---@return lightuserdata material 16 bytes a vertex.
---@return lightuserdata table 288 bytes a material.
---@return integer materials
function Mesh:getShadingPointers() end

---@class wakefx.World
local World = {}

---@param dt number Seconds.
function World:step(dt) end

---Moves everything, and draws nothing for it.
---@param offset wakefx.Point
---@overload fun(self, x: number, y: number, z?: number)
function World:shift(offset) end

---@return number
function World:getTime() end

---For loading a saved game.
---@param time number
function World:setTime(time) end

---@param fields? {scale: number}
---@return wakefx.Clock
function World:newClock(fields) end

---@param prefab wakefx.Prefab
---@param transform? wakefx.Transform
---@param parameters? table<string, any> Also `clock` and `emitting`.
---@return wakefx.Instance
function World:spawn(prefab, transform, parameters) end

---@param kind wakefx.Kind
---@return integer
function World:getCount(kind) end

---@return string hash Sixteen hex digits, equal on every processor.
function World:getHash() end

---Lets beams and ropes meet the script's own physics.
---@param cast? fun(ray: wakefx.Ray): wakefx.RayHit?
function World:setRayCast(cast) end

---@param reuse? wakefx.Snapshot One to overwrite.
---@return wakefx.Snapshot
function World:snapshot(reuse) end

---@param snapshot wakefx.Snapshot
function World:restore(snapshot) end

---@param options? wakefx.MeshOptions
---@return wakefx.Mesh
function World:newMesh(options) end

---@param fields? wakefx.StyleOptions
---@param kind? wakefx.EffectKind Whose defaults to start from. "trail" unless given.
---@return wakefx.Style
function World:newStyle(fields, kind) end

---@param fields? wakefx.TrailFields
---@return wakefx.Trail
function World:newTrail(fields) end

---@param fields? wakefx.BladeFields
---@return wakefx.Blade
function World:newBlade(fields) end

---@param fields? wakefx.LineOptions
---@return wakefx.Line
function World:newLine(fields) end

---@param fields? wakefx.BeamFields
---@return wakefx.Beam
function World:newBeam(fields) end

---@param fields? wakefx.LightningFields
---@return wakefx.Lightning
function World:newLightning(fields) end

---@param fields? wakefx.RopeFields
---@return wakefx.Rope
function World:newRope(fields) end

---@param fields? wakefx.GhostsFields
---@return wakefx.Ghosts
function World:newGhosts(fields) end

---@param fields? wakefx.ParticlesFields
---@return wakefx.Particles
function World:newParticles(fields) end

---@param fields? wakefx.ColliderFields
---@return wakefx.Collider
function World:newCollider(fields) end

---@class wakefx.RibbonOptions
---@field now? number The time of the newest point unless given.
---@field cameraPosition? wakefx.Point Without it the ribbon lies flat in x and y.
---@field eye? wakefx.Point The same as `cameraPosition`.

---@class wakefx.Path: wakefx.TrailFields
local Path = {}

---@param x number
---@param y number
---@param z number
---@param time number
function Path:push(x, y, z, time) end

---@param time number
function Path:expire(time) end

---The next point starts a new strip.
function Path:cut() end

---Forgets every point. The next may have any time.
function Path:clear() end

---@param options? wakefx.RibbonOptions
---@return wakefx.Arrays
function Path:ribbon(options) end

---@class wakefx
---@field version string
local wakefx = {}

---An empty scene, which has the built-in prefabs. Without a loader, textures are left out.
---@param loadTexture? fun(path: string, isNoise: boolean): any, number? A picture, and its width.
---@return wakefx.Scene
function wakefx.newScene(loadTexture) end

---@param space "2d"|"3d"
---@return wakefx.World
function wakefx.newWorld(space) end

---One trail, which needs no world.
---@param fields? wakefx.PathOptions
---@return wakefx.Path
function wakefx.newPath(fields) end

---Adds a point. Times are seconds on any clock, and may not go back.
---@param path wakefx.Path
---@param x number
---@param y number
---@param z number
---@param time number
function wakefx.push(path, x, y, z, time) end

---Drops what is older than the lifetime at `time`.
---@param path wakefx.Path
---@param time number
function wakefx.expire(path, time) end

---@param path wakefx.Path
---@param options? wakefx.RibbonOptions
---@return wakefx.Arrays
function wakefx.ribbon(path, options) end

---@param kind wakefx.Kind
---@return wakefx.Field[]
function wakefx.getFields(kind) end

---@return {name: string, kind: wakefx.Kind, help: string}[]
function wakefx.getPresets() end

---@param name string Of a built-in texture.
---@return string pixels RGBA8.
---@return integer width
---@return integer height
function wakefx.getTexture(name) end

---@param name "smooth"|"clouds"|"puffs"
---@return string pixels RGBA8, linear.
---@return integer width
---@return integer height
function wakefx.getNoise(name) end

---Turns a grey picture that tiles into such a noise.
---@param pixels string RGBA8.
---@param width integer
---@param height integer
---@return string pixels
---@return integer width
---@return integer height
function wakefx.makeNoise(pixels, width, height) end

---@return string source The text of wakefx.glsl.
function wakefx.getShaderSource() end

---@param view wakefx.View
---@return number[] matrix Projection times view, column by column.
function wakefx.getMatrix(view) end

return wakefx
