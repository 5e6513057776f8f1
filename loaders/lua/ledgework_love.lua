-- Draws a level of ledgework.lua with LÖVE 11. MIT licence.
--
--     local scene = ledgework_love.new(level, "levels/keep")
--     function love.draw() scene:draw(tick, camera_x, camera_y) end
local ledgework = require(((...):gsub("_love$", "")))
local graphics = love.graphics

local Scene = {}
Scene.__index = Scene

-- Pictures are premultiplied as they load, so that smoothing leaves no dark rims.
local SHADER = [[
uniform float multiplies;
vec4 effect(vec4 color, Image picture, vec2 uv, vec2 place) {
  vec4 c = Texel(picture, uv) * vec4(color.rgb * color.a, color.a);
  return c + multiplies * (1.0 - c.a);
}]]
local BLENDS = {normal = "alpha", add = "add", multiply = "multiply"}
local WRAPS = {clamp = {"clamp", "clamp"}, strip = {"repeat", "clamp"}, ["repeat"] = {"repeat", "repeat"}}

local function premultiply(_, _, r, g, b, a) return r * a, g * a, b * a, a end

local function load_image(scene, picture, has_cells)
  if not scene.images[picture] then
    local bytes = assert(scene.read(scene.folder .. "/" .. picture.path))
    local pixels = love.image.newImageData(love.filesystem.newFileData(bytes, picture.path))
    pixels:mapPixel(premultiply)
    local is_smooth = scene.level.filter ~= "nearest"
    local image = graphics.newImage(pixels, {mipmaps = is_smooth and not has_cells})
    image:setFilter(is_smooth and "linear" or "nearest")
    scene.images[picture] = image
  end
  return scene.images[picture]
end

local function add_triangles(vertices, mesh)
  local v = mesh.vertices
  for _, corner in ipairs(mesh.triangles) do
    local at, color = 4 * corner, mesh.colors and mesh.colors[corner + 1] or mesh.color or "#ffffff"
    vertices[#vertices + 1] = {v[at + 1], v[at + 2], v[at + 3], v[at + 4], ledgework.color(color)}
  end
end

-- Neighbours that are drawn alike become one batch, but a door or a moving item has its own. An
-- animated object takes the place of its still.
local function batch_layer(scene, layer)
  local batches, last = {}, {}
  for _, mesh in ipairs(layer.meshes) do
    local animated = mesh.still_of and mesh.still_of.flipbook and mesh.still_of
    local wrap, blend = WRAPS[mesh.wrap] or WRAPS.clamp, BLENDS[mesh.blend] or BLENDS.normal
    local item = scene.level:item(mesh.item)
    item = item and (item.door or item.sequence) and item or nil
    if animated and last.animated ~= animated then
      last = {animated = animated, item = item}
      batches[#batches + 1] = last
    elseif not animated and #mesh.triangles > 0 then
      if last.picture ~= mesh.picture or last.wrap ~= wrap or last.blend ~= blend or last.item ~= item then
        last = {picture = mesh.picture, wrap = wrap, blend = blend, item = item, vertices = {}}
        batches[#batches + 1] = last
      end
      add_triangles(last.vertices, mesh)
    end
  end
  for _, batch in ipairs(batches) do
    if batch.vertices then
      batch.mesh, batch.vertices = graphics.newMesh(batch.vertices, "triangles", "static"), nil
      if batch.picture then batch.mesh:setTexture(load_image(scene, batch.picture)) end
    end
  end
  return batches
end

local function make_gradient(background)
  local function corner(x, y, color) return {x, y, 0, 0, ledgework.color(color)} end
  local top, bottom = background.top_color, background.bottom_color
  return graphics.newMesh({corner(0, 0, top), corner(1, 0, top), corner(1, 1, bottom),
    corner(0, 1, bottom)}, "fan", "static")
end

--- `folder` holds the level's file. `read` gives a file's bytes, and is love.filesystem.read if nil.
-- The scene's `off` is for level:open_door() and level:take_pickup(): what is in it is not drawn.
local function new(level, folder, read)
  local scene = setmetatable({level = level, folder = folder, read = read or love.filesystem.read,
    off = {}, images = {}, quads = {}, batches = {}, state = {}, shader = graphics.newShader(SHADER),
    gradient = make_gradient(level.background)}, Scene)
  for _, book in ipairs(level.flipbooks) do
    local width, height = load_image(scene, book.picture, true):getDimensions()
    for _, c in ipairs(book.cells) do
      scene.quads[c] = graphics.newQuad(c.x, c.y, c.width, c.height, width, height)
    end
  end
  for _, layer in ipairs(level.layers) do scene.batches[layer] = batch_layer(scene, layer) end
  return scene
end

local function set_blend(scene, blend)
  graphics.setShader(scene.shader)
  graphics.setBlendMode(blend, "premultiplied")
  scene.shader:send("multiplies", blend == "multiply" and 1 or 0)
end

--- Draws a cell with its feet at x, y, in the current colour and transform: for your own characters.
function Scene:draw_cell(book, cell, x, y, mirrored)
  local size = 1 / book.scale
  graphics.push("all")
  set_blend(self, BLENDS.normal)
  graphics.draw(self.images[book.picture], self.quads[cell], x, y, 0, mirrored and -size or size, size,
    cell.feet_x, cell.feet_y)
  graphics.pop()
end

local transform = love.math.newTransform()

local function apply_matrix(a, b, c, d, x, y)
  graphics.applyTransform(transform:setMatrix(a, c, 0, x, b, d, 0, y, 0, 0, 1, 0, 0, 0, 0, 1))
end

local function draw_animated(scene, animated, tick, r, g, b, a)
  local book = animated.flipbook
  local red, green, blue, alpha = ledgework.color(animated.tint)
  apply_matrix(unpack(animated.matrix))
  graphics.setColor(r * red, g * green, b * blue, a * alpha)
  scene:draw_cell(book, book:cell(tick + animated.offset), 0, 0)
end

local function draw_batch(scene, batch, r, g, b, a)
  if batch.blend == "multiply" then r, g, b = 1, 1, 1 end
  if batch.picture then scene.images[batch.picture]:setWrap(batch.wrap[1], batch.wrap[2]) end
  set_blend(scene, batch.blend)
  graphics.setColor(r, g, b, a)
  graphics.draw(batch.mesh)
end

--- Draws a layer's meshes in the current transform, shifted for a view whose middle is at x, y.
function Scene:draw_layer(layer, tick, x, y)
  local r, g, b, a = ledgework.color(layer.tint)
  graphics.push("all")
  graphics.translate((1 - layer.parallax[1]) * x, (1 - layer.parallax[2]) * y)
  for _, batch in ipairs(self.batches[layer]) do
    if not self.off[batch.item] then
      graphics.push()
      if batch.item and batch.item.sequence then apply_matrix(batch.item.sequence:matrix(tick)) end
      if batch.animated then
        draw_animated(self, batch.animated, tick, r, g, b, a)
      else
        draw_batch(self, batch, r, g, b, a)
      end
      graphics.pop()
    end
  end
  graphics.pop()
end

--- Draws a character where its patrol has it, in the current colour and transform.
function Scene:draw_character(character, tick)
  local state = character:state(tick, self.state)
  if state.cell then
    self:draw_cell(character.art.flipbook, state.cell, state.x, state.y, state.mirrored)
  end
end

--- Fills a box of the world with the background, in the current transform.
function Scene:draw_background(left, top, width, height)
  local background = self.level.background
  graphics.push("all")
  graphics.setColor(ledgework.color(background.top_color))
  graphics.rectangle("fill", left, top, width, math.max(background.top - top, 0))
  graphics.setColor(ledgework.color(background.bottom_color))
  graphics.rectangle("fill", left, background.bottom, width, math.max(top + height - background.bottom, 0))
  graphics.setColor(1, 1, 1)
  graphics.draw(self.gradient, left, background.top, 0, width, background.bottom - background.top)
  graphics.pop()
end

--- Draws everything, with x, y in the middle of the window. `after_layer`, if given, is called with
-- each visible layer once that is drawn, in the world's transform: draw your player there.
function Scene:draw(tick, x, y, zoom, after_layer)
  zoom = zoom or 1
  local width, height = graphics.getWidth() / zoom, graphics.getHeight() / zoom
  graphics.push("all")
  graphics.scale(zoom)
  graphics.translate(width / 2 - x, height / 2 - y)
  self:draw_background(x - width / 2, y - height / 2, width, height)
  for _, layer in ipairs(self.level.layers) do
    if layer.visible then
      self:draw_layer(layer, tick, x, y)
      graphics.setColor(1, 1, 1)
      for _, character in ipairs(layer.characters) do self:draw_character(character, tick) end
      if after_layer then after_layer(layer) end
    end
  end
  graphics.pop()
end

return {new = new}
