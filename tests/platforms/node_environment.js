// Emscripten gives a program a made-up environment. The gauntlet's settings are in the real one.
Module.preRun = [() => Object.assign(ENV, process.env)];
