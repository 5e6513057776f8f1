-- Runs the shipped main.lua up to a tick, saves its first frame, and prints the region that shows.
-- Usage: love THIS_FOLDER LEVEL.json TICK OUT.png
local shipped = love.filesystem.getSource() .. "/../../../loaders/lua/"
package.path = shipped .. "?.lua;" .. package.path

function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

dofile(shipped .. "main.lua")
local load, update = love.load, love.update
love.update = nil

function love.load(arguments)
  load(arguments)
  update(arguments[2] / 60 + 1e-9)
  local file = assert(io.open(arguments[1], "rb"))
  local level = require("ledgework").load(require("dkjson").decode(file:read("*a")))
  local at, width, height = level.characters[1]:state(arguments[2] + 6e-8), love.graphics.getDimensions()
  print(table.concat({math.floor(at.x) - width / 2, math.floor(at.y) - height / 2, width, height}, ","))
  love.graphics.captureScreenshot(function(picture)
    local out = assert(io.open(arguments[3], "wb"))
    out:write(picture:encode("png"):getString())
    out:close()
    love.event.quit()
  end)
end
