function love.conf(settings)
    settings.gammacorrect = true
    settings.modules.audio = false
end
