-- The window of the LÖVE example.
function love.conf(settings)
    settings.window.title = "wakefx: hold the button to lead the comet"
    settings.window.width, settings.window.height = 960, 540
    settings.window.msaa = 4
    settings.modules.audio, settings.modules.sound = false, false
end
