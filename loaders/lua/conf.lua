function love.conf(config)
  config.window.title = "Ledgework"
  config.window.width, config.window.height = 960, 540
  config.window.resizable, config.window.msaa = true, 4
  config.modules.audio = false
end
