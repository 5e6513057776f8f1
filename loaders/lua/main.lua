-- Shows an exported level with its guards on patrol:  love THIS_FOLDER out/keep.json
-- Tab follows the next guard. LÖVE reads no JSON, so install dkjson or put dkjson.lua here.
local json = require "dkjson"
local ledgework = require "ledgework"
local ledgework_love = require "ledgework_love"

local level, scene
local tick, followed = 0, 1

-- A game that has its levels inside it uses love.filesystem.read instead.
local function read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

function love.load(arguments)
  local path = assert(arguments[1], "usage: love FOLDER LEVEL.json")
  local data, _, fault = json.decode(read(path))
  level = assert(ledgework.load(assert(data, fault)))
  scene = ledgework_love.new(level, path:match("^(.*)[/\\]") or ".", read)
end

function love.update(seconds)
  local before = tick
  tick = tick + seconds * level.ticks_per_second
  for _, guard in ipairs(level.characters) do
    for _, stop in ipairs(guard:visits(before, tick)) do
      if stop.event then print(guard.name, stop.event) end
    end
  end
end

function love.keypressed(key)
  if key == "tab" then followed = followed % math.max(#level.characters, 1) + 1 end
  if key == "escape" then love.event.quit() end
end

function love.draw()
  local guard, box = level.characters[followed], level.bounds
  local at = guard and guard:state(tick) or {x = (box[1] + box[3]) / 2, y = (box[2] + box[4]) / 2}
  scene:draw(tick, math.floor(at.x), math.floor(at.y))
end
