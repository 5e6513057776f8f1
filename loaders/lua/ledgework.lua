-- Reads a level that Ledgework exported as baked JSON. For LuaJIT and Lua 5.1. MIT licence.
--
--     local level = assert(ledgework.load(json.decode(text)))
--     local state = level:character("ada"):state(seconds * level.ticks_per_second)
--
-- Places are in pixels, with Y down. A tick may be negative or fractional. The level is the decoded
-- table, whose fields baked-json.md lists, with each index replaced by what it refers to.
local ledgework = {FORMAT = "ledgework-baked", VERSION = 1}

local Level, Character, Flipbook, Sequence = {}, {}, {}, {}
for _, class in ipairs{Level, Character, Flipbook, Sequence} do class.__index = class end

local NO_EVENTS = {}
local TOUCH = 0.25 -- px from which a body takes a pickup

local EASINGS = {
  linear = function(t) return t end,
  ["in"] = function(t) return t * t end,
  out = function(t) return t * (2 - t) end,
  ["in-out"] = function(t) return t * t * (3 - 2 * t) end,
}

---- Checking. A rule takes a value, and returns where it is wrong and why, or nothing ----

local function rule(wanted, accepts)
  return function(value)
    if not accepts(value) then return "", "expected " .. wanted end
  end
end

local number = rule("a number", function(v) return type(v) == "number" and v - v == 0 end)
local whole = rule("a whole number", function(v) return not number(v) and v % 1 == 0 end)
local count = rule("a whole number from 0", function(v) return not whole(v) and v >= 0 end)
local positive = rule("a number above 0", function(v) return not number(v) and v > 0 end)
local text = rule("a string", function(v) return type(v) == "string" end)
local object = rule("an object", function(v) return type(v) == "table" end)
local color = rule("a colour", function(v)
  return not text(v) and v:find("^#%x+$") and (#v == 7 or #v == 9)
end)
local path = rule("a path inside the level's folder", function(v)
  return not text(v) and v:find("^[%w_-][%w_./-]*$") and not v:find("%.%.")
end)

local function optional(check)
  return function(value)
    if value ~= nil then return check(value) end
  end
end

local function list(check, size)
  return function(values)
    if type(values) ~= "table" or (#values == 0 and next(values) ~= nil) then
      return "", "expected a list"
    elseif size and #values ~= size then
      return "", "expected a list of " .. size
    end
    for i = 1, #values do
      local place, cause = check(values[i])
      if place then return "[" .. i - 1 .. "]" .. place, cause end
    end
  end
end

-- `together` is a rule for the whole, once its fields have passed.
local function record(fields, together)
  return function(value)
    if object(value) then return object(value) end
    for key, check in pairs(fields) do
      local place, cause = check(value[key])
      if place then return "." .. key .. place, cause end
    end
    if together then return together(value) end
  end
end

local function timed(fields)
  fields.tick = count
  local check = list(record(fields))
  return function(entries)
    local place, cause = check(entries)
    if place then return place, cause end
    for i = 2, #entries do
      if entries[i].tick < entries[i - 1].tick then return "[" .. i - 1 .. "]", "is out of order" end
    end
  end
end

local function check_keys(track, cells)
  local keys = track.keys
  if #keys % 2 ~= 0 or keys[1] ~= 0 then return ".keys", "expected ticks and cells, from tick 0" end
  for i = 2, #keys, 2 do
    if keys[i] >= #cells or keys[i] < -#cells then return ".keys", "has a cell that does not exist" end
  end
end

local function check_flipbook(book)
  for i, clip in ipairs(book.clips) do
    local place, cause = check_keys(clip, book.cells)
    if place then return ".clips[" .. i - 1 .. "]" .. place, cause end
  end
end

local function check_lap(character)
  local points = character.waypoints
  if #points == 0 or points[1].tick ~= 0 or points[#points].tick ~= character.lap_ticks then
    return ".waypoints", "do not span the lap"
  end
end

local function check_mesh(mesh)
  local vertices = #mesh.vertices / 4
  if vertices % 1 ~= 0 or #mesh.triangles % 3 ~= 0 or (mesh.colors and #mesh.colors ~= vertices) then
    return "", "its lists do not match"
  end
  for _, corner in ipairs(mesh.triangles) do
    if corner >= vertices then return ".triangles", "has a vertex that does not exist" end
  end
end

local easing = rule("an easing", function(v) return EASINGS[v] end)
local sequence = record{play = text, ticks = count, offset = whole, pivot = list(number, 2), axis = number,
  steps = list(record{["do"] = text, start = count, ticks = count, easing = easing, event = optional(text),
    to = optional(list(number, 2)), scale = optional(list(number, 2)), angle = optional(number)})}

-- Each list comes after those that it refers to.
local function rules_for(data)
  local function index(key)
    return rule("an index into " .. key, function(v) return not count(v) and v < #data[key] end)
  end
  local function items(fields, together)
    fields.id, fields.name, fields.layer = text, optional(text), index("layers")
    fields.position, fields.properties = list(number, 2), optional(object)
    fields.door, fields.sequence = optional(text), optional(sequence)
    return list(record(fields, together))
  end
  local points, picture = list(list(number, 2)), optional(index("pictures"))
  local definitions = list(record{name = text, properties = optional(object)})
  local kind = rule("the name of a kind", function(v)
    for _, one in ipairs(data.kinds) do
      if one.name == v then return not object(one.movement) end
    end
  end)
  local mesh = record({item = text, picture = picture, still_of = optional(index("animated_objects")),
    color = optional(color), colors = optional(list(color)), vertices = list(number),
    triangles = list(count)}, check_mesh)
  local art = record({flipbook = index("flipbooks"), ticks = positive, keys = list(whole),
    clips = timed{name = text}, events = timed{name = text}},
    function(value) return check_keys(value, data.flipbooks[value.flipbook + 1].cells) end)
  local looped = function(value)
    if value.flipbook and not data.flipbooks[value.flipbook + 1].clips[1] then
      return ".flipbook", "has no clip"
    end
  end
  return {
    {"ticks_per_second", positive}, {"bounds", list(number, 4)}, {"screen", list(number, 2)},
    {"properties", optional(object)}, {"models", definitions}, {"kinds", definitions},
    {"background", record{top_color = color, bottom_color = color, top = number, bottom = number}},
    {"pictures", list(record{path = path, width = count, height = count})},
    {"flipbooks", list(record({picture = index("pictures"), scale = positive,
      cells = list(list(number, 6)),
      clips = list(record{name = text, ticks = positive, keys = list(whole)})}, check_flipbook))},
    {"animated_objects", list(record({flipbook = optional(index("flipbooks")), offset = count,
      tint = color, matrix = list(number, 6)}, looped))},
    {"layers", list(record{tint = color, parallax = list(number, 2), meshes = list(mesh)})},
    {"polygons", items{}}, {"objects", items{model = text}}, {"decals", items{model = text}},
    {"markers", items{area = list(number, 4), opens = optional(list(text)), grants = optional(object),
      granted = optional(list(text)), becomes = optional(kind)}},
    {"characters", items({movement = object, lap_ticks = count, offset = whole, art = optional(art),
      waypoints = timed{x = number, y = number, mode = text, facing = whole,
        events = optional(list(text))},
      stops = timed{wait = count}, steps = timed{ticks = count}}, check_lap)},
    {"shapes", list(record{item = text, collision = text, points = points})},
    {"outlines", list(record{collision = text, points = points})},
    {"receivers", list(record{left = picture, right = picture, ground = list(list(number, 4))})},
  }
end

local function find_fault(data)
  if type(data) ~= "table" then
    return "expected a decoded JSON object, but got " .. type(data)
  elseif data.format == "ledgework-level" then
    return "this is a level's source: export it with \"ledgework export LEVEL FOLDER --format json\""
  elseif data.format ~= ledgework.FORMAT or count(data.version) then
    return "this is not a level that Ledgework exported as baked JSON"
  elseif data.version > ledgework.VERSION then
    return "version " .. data.version .. " needs a newer ledgework.lua"
  end
  for _, entry in ipairs(rules_for(data)) do
    local place, cause = entry[2](data[entry[1]])
    if place then return "the level is damaged: " .. entry[1] .. place .. ": " .. cause end
  end
end

---- Loading ----

local function resolve(owner, key, targets)
  owner[key] = owner[key] and targets[owner[key] + 1]
end

local function link_art(level)
  for _, book in ipairs(level.flipbooks) do
    resolve(setmetatable(book, Flipbook), "picture", level.pictures)
    for i, c in ipairs(book.cells) do
      book.cells[i] = {x = c[1], y = c[2], width = c[3], height = c[4], feet_x = c[5], feet_y = c[6]}
    end
  end
  for _, animated in ipairs(level.animated_objects) do resolve(animated, "flipbook", level.flipbooks) end
  for _, layer in ipairs(level.layers) do
    layer.characters = {}
    for _, mesh in ipairs(layer.meshes) do
      resolve(mesh, "picture", level.pictures)
      resolve(mesh, "still_of", level.animated_objects)
    end
  end
  for _, receiver in ipairs(level.receivers) do
    resolve(receiver, "left", level.pictures)
    resolve(receiver, "right", level.pictures)
  end
end

local function link_items(level)
  level.by_id, level.by_name, level.movers, level.doors, level.pickups = {}, {}, {}, {}, {}
  for _, key in ipairs{"markers", "characters", "polygons", "objects", "decals"} do
    local names = {}
    for _, item in ipairs(level[key]) do
      resolve(item, "layer", level.layers)
      item.properties, item.x, item.y = item.properties or {}, item.position[1], item.position[2]
      level.by_id[item.id] = item
      if item.sequence then
        setmetatable(item.sequence, Sequence)
        table.insert(level.movers, item)
      end
      if item.door then table.insert(level.doors, item) end
      if key == "markers" and item.opens then table.insert(level.pickups, item) end
      if item.name then names[item.name] = names[item.name] or item end
    end
    level.by_name[key] = names
  end
  for _, character in ipairs(level.characters) do
    table.insert(character.layer.characters, setmetatable(character, Character))
    if character.art then resolve(character.art, "flipbook", level.flipbooks) end
    -- Decoders disagree on what null is.
    if number(character.movement.max_fall) then character.movement.max_fall = nil end
  end
end

--- Makes a decoded file into a level, in place. Returns it, or nil and the reason.
function ledgework.load(data)
  if getmetatable(data) == Level then return data end
  local fault = find_fault(data)
  if fault then return nil, fault end
  for _, owners in ipairs{{data}, data.layers, data.models, data.kinds, data.receivers} do
    for _, owner in ipairs(owners) do owner.properties = owner.properties or {} end
  end
  link_art(data)
  link_items(data)
  return setmetatable(data, Level)
end

--- Red, green, blue and alpha, from 0 to 1, of "#rrggbb" or "#rrggbbaa".
function ledgework.color(hex)
  local function part(at) return (tonumber(hex:sub(at, at + 1), 16) or 255) / 255 end
  return part(2), part(4), part(6), part(8)
end

--- Each gives the first of that name, or nil.
function Level:character(name) return self.by_name.characters[name] end
function Level:marker(name) return self.by_name.markers[name] end
function Level:find(name)
  local names = self.by_name
  return names.markers[name] or names.characters[name] or names.polygons[name]
    or names.objects[name] or names.decals[name]
end

--- The item with that id, such as a link property's or a shape's `item`; or nil.
function Level:item(id) return self.by_id[id] end

---- Doors and pickups. `off` is your own table, in which each item that is gone is a key ----

--- Opens every door of that name.
function Level:open_door(off, name)
  for _, door in ipairs(self.doors) do
    if door.door == name then off[door] = true end
  end
end

local function change_movement(level, pickup, movement)
  local changed, grants = {}, pickup.grants or {}
  for _, kind in ipairs(level.kinds) do
    if kind.name == pickup.becomes then movement = kind.movement end
  end
  for name, value in pairs(movement) do changed[name] = value end
  for _, name in ipairs(pickup.granted or {}) do changed[name] = grants[name] end
  if number(changed.max_fall) then changed.max_fall = nil end
  if changed.min_jump_height and changed.jump_height then
    changed.min_jump_height = math.min(changed.min_jump_height, changed.jump_height)
  end
  return changed
end

--- Takes the first pickup that a body with its feet at x, y touches, and opens its doors. Returns it
-- and the movement that the body then has, or nil. `movement` needs a `width` and a `height`.
function Level:take_pickup(off, movement, x, y)
  local half = movement.width / 2 + TOUCH
  for _, pickup in ipairs(self.pickups) do
    local area = pickup.area
    if not off[pickup] and x + half >= area[1] and x - half <= area[3] and y + TOUCH >= area[2]
      and y - movement.height - TOUCH <= area[4] then
      off[pickup] = true
      for _, name in ipairs(pickup.opens) do self:open_door(off, name) end
      return pickup, change_movement(self, pickup, movement)
    end
  end
end

---- Time ----

-- How many of `size` entries begin by `tick`.
local function count_begun(size, tick, tick_of, entries)
  local low, high = 0, size
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if tick_of(entries, middle) <= tick then low = middle else high = middle - 1 end
  end
  return low
end

local function tick_of_entry(entries, i) return entries[i].tick end
local function tick_of_key(keys, i) return keys[2 * i - 1] end

local function latest(entries, tick)
  local i = count_begun(#entries, tick, tick_of_entry, entries)
  return entries[i], entries[i + 1]
end

local function cell_at(book, keys, tick)
  local cell = keys[2 * count_begun(#keys / 2, tick, tick_of_key, keys)]
  return book.cells[cell < 0 and -cell or cell + 1], cell < 0
end

local function wrap(tick, offset, period)
  if number(tick) then error("a tick has to be a finite number", 3) end
  return period > 0 and (math.floor(tick) % period + offset) % period or 0
end

-- The entries of a repeating list, after one tick and up to another.
local function between(entries, offset, period, after, up_to)
  local found = {}
  if number(after) or number(up_to) then error("a tick has to be a finite number", 3) end
  if #entries == 0 or period == 0 then return found end
  for start = math.floor(after) - wrap(after, offset, period), up_to, period do
    for _, entry in ipairs(entries) do
      local tick = start + entry.tick
      if tick > after and tick <= up_to then found[#found + 1] = entry end
    end
  end
  return found
end

--- The cell of a clip, `tick` ticks after it began; nil if there is no such clip.
-- Scenery's one clip needs no name.
function Flipbook:cell(tick, name)
  for _, clip in ipairs(self.clips) do
    if name == nil or clip.name == name then
      local at = clip.loops and wrap(tick, 0, clip.ticks) or math.max(tick, 0)
      return (cell_at(self, clip.keys, at))
    end
  end
end

--- Where it is at a tick, and what it does. It fills `state`, or else a new table, with:
--   x, y            the middle of its feet, which move smoothly between ticks
--   mode, facing    "ground", "air", "climb" or "hang"; -1 for left or 1 for right
--   events          the names of what happened on the way into that tick, such as "jump"
--   stop, waited    the stop that it waits at and the ticks since it came, or nil
--   clip            the name of the clip that it plays, or nil if it has no art
--   cell, mirrored  what to draw, from `art.flipbook`, or nil
function Character:state(tick, state)
  local now = wrap(tick, self.offset, self.lap_ticks)
  local from, to = latest(self.waypoints, now)
  local part = to and (now - from.tick + tick % 1) / (to.tick - from.tick) or 0
  to, state = to or from, state or {}
  state.x, state.y = from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part
  state.mode, state.facing = from.mode, from.facing
  state.events = from.tick == now and from.events or NO_EVENTS

  local stop = latest(self.stops, now)
  state.stop = stop and now - stop.tick < math.max(stop.wait, 1) and stop or nil
  state.waited = state.stop and now - stop.tick

  local art = self.art
  state.clip, state.cell, state.mirrored = nil, nil, nil
  if art then
    now = wrap(tick, self.offset, art.ticks)
    local clip = latest(art.clips, now)
    state.clip = clip and clip.name
    state.cell, state.mirrored = cell_at(art.flipbook, art.keys, now)
  end
  return state
end

--- The step that it takes from that tick on and the ticks since that began, or nil without a lap.
function Character:step(tick)
  local now = wrap(tick, self.offset, self.lap_ticks)
  local step = latest(self.steps, now)
  return step, step and now - step.tick
end

--- The stops that it comes to after one tick and up to another, in order. Pass the tick of the last
-- frame and that of this one, and each stop's `event` is seen once, at any frame rate.
function Character:visits(after, up_to)
  return between(self.stops, self.offset, self.lap_ticks, after, up_to)
end

--- The same for the events of its clips, such as footsteps. Each has a `name` and a `payload`.
function Character:clip_events(after, up_to)
  local art = self.art
  return art and between(art.events, self.offset, art.ticks, after, up_to) or {}
end

---- Moving things: an item's `sequence` ----

-- Ticks after which it is as it was, or 0 if it never is.
local function period_of(self)
  return self.play == "once" and 0 or self.play == "loop" and self.ticks or 2 * self.ticks
end

--- How far it has got from where it was placed: x, y, its angle, and its scale in x and y.
function Sequence:progress(tick)
  if number(tick) then error("a tick has to be a finite number", 2) end
  local period, time = period_of(self), tick + self.offset
  if period > 0 then time = math.min(time % period, 2 * self.ticks - time % period) end
  local x, y, angle, scale_x, scale_y = 0, 0, 0, 1, 1
  for _, step in ipairs(self.steps) do
    local spent = time - step.start
    local t = spent < 0 and 0 or spent >= step.ticks and 1 or EASINGS[step.easing](spent / step.ticks)
    local to, scale = step.to, step.scale
    if to then x, y = x + (to[1] - x) * t, y + (to[2] - y) * t end
    if scale then scale_x, scale_y = scale_x + (scale[1] - scale_x) * t, scale_y + (scale[2] - scale_y) * t end
    if step.angle then angle = angle + (step.angle - angle) * t end
  end
  return x, y, angle, scale_x, scale_y
end

--- The same as a, b, c, d, x, y: a point u, v of its meshes or shapes is at a u + c v + x, b u + d v + y.
function Sequence:matrix(tick)
  local x, y, angle, scale_x, scale_y = self:progress(tick)
  local back, forth = math.rad(self.axis), math.rad(self.axis + angle)
  local cos_b, sin_b, cos_f, sin_f = math.cos(back), math.sin(back), math.cos(forth), math.sin(forth)
  local a, b = scale_x * cos_f * cos_b + scale_y * sin_f * sin_b, scale_x * sin_f * cos_b - scale_y * cos_f * sin_b
  local c, d = scale_x * cos_f * sin_b - scale_y * sin_f * cos_b, scale_x * sin_f * sin_b + scale_y * cos_f * cos_b
  local u, v = self.pivot[1], self.pivot[2]
  return a, b, c, d, u + x - a * u - c * v, v + y - b * u - d * v
end

--- The steps that end after one tick and up to another, in order. Those that do "event" have one.
function Sequence:endings(after, up_to)
  if number(after) or number(up_to) then error("a tick has to be a finite number", 2) end
  local found, period = {}, period_of(self)
  for tick = math.floor(after) + 1, self.follows and after or up_to do
    for _, step in ipairs(self.steps) do
      local late = tick + self.offset - step.start - step.ticks
      if (period > 0 and late % period or late) == 0
        or (period > self.ticks and (tick + self.offset + step.start) % period == 0) then
        found[#found + 1] = step
      end
    end
  end
  return found
end

return ledgework
