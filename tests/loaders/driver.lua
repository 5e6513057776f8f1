-- Prints what ledgework.lua makes of a file, for loaders.c.  Usage: driver.lua rows|works|names FILE
package.path = arg[0]:gsub("[^/]*$", "") .. "../../loaders/lua/?.lua;" .. package.path
local json = require "dkjson"
local ledgework = require "ledgework"

local level, fault = ledgework.load(json.decode(assert(io.open(arg[2], "rb")):read("*a")))
if not level then
  print(fault)
  os.exit(2)
end

local function print_row(character, tick)
  local state = character:state(tick)
  local step, elapsed = character:step(tick)
  print(string.format("%.4f,%.4f,%s,%d,%s,%s:%d,%s:%d,%d,%s,%d,%d:%d:%d", state.x, state.y, state.mode,
    state.facing, table.concat(state.events, " "), state.stop and state.stop.event or "",
    state.waited or -1, step and step["do"] or "", elapsed or 0, #character:visits(tick - 0.5, tick),
    state.clip, #character:clip_events(tick - 0.5, tick), state.cell.x, state.cell.y,
    state.mirrored and 1 or 0))
end

if arg[1] == "rows" then
  for _, character in ipairs(level.characters) do
    local ticks = character.art.ticks
    for tick = -ticks, ticks, 0.5 do print_row(character, tick) end
  end
elseif arg[1] == "works" then
  for _, name in ipairs{"lift", "blade", "raft"} do
    local sequence = level:find(name).sequence
    for tick = -300, 300 do
      local a, b, c, d, x, y = sequence:matrix(tick)
      io.write(string.format("%.4f,%.4f,", a * 30 - c * 70 + x, b * 30 - d * 70 + y))
      for _, step in ipairs(sequence:endings(tick - 1.5, tick - 0.5)) do io.write(step.event or step["do"], ";") end
      print()
    end
  end
  local off, movement = {}, {width = 24, height = 48, jump_height = 96, min_jump_height = 0, max_fall = 240, air_jumps = 0}
  for x = -100, 200 do
    local pickup, changed = level:take_pickup(off, movement, x, 100)
    if pickup then
      local open = 0
      for _, door in ipairs(level.doors) do open = open + (off[door] and 1 or 0) end
      movement = changed
      print(table.concat({x, pickup.name, open, movement.width, movement.min_jump_height, movement.air_jumps,
        movement.max_fall or -1}, " "))
    end
  end
else
  local gate, bo, yard = level:find("gate"), level:character("bo"), level:marker("yard")
  local own, events = level.properties, {}
  for _, stop in ipairs(bo:visits(-bo.offset - 0.5, 2 * bo.lap_ticks - bo.offset - 0.5)) do
    events[#events + 1] = stop.event
  end
  print(level.name)
  print(own.__type, own[""], own["two words"], own.gravity)
  print(gate.model, gate.layer.name, gate.properties.team, gate.properties.hits, gate.properties.keys[2])
  print(level:item(gate.properties.opens).name, yard.x, yard.area[1], bo.properties.pay, bo.sight.range)
  print(table.concat(events, " "), level:marker("bo") and "found" or "none")
end
