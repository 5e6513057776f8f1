function love.conf(config)
  config.window.title = "Ledgework"
  config.window.width, config.window.height = 960, 540
  config.window.resizable = true
  config.modules.audio = false
end
