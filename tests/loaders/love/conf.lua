dofile(love.filesystem.getSource() .. "/../../../loaders/lua/conf.lua")
