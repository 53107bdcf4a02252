// A small game with a dash, a sword, a laser, lightning and a grapple. Its title bar lists the keys.
// Given a file name, it plays by itself, saves one frame as a PNG, and exits.

using var game = new Example.Arena(args.FirstOrDefault());
game.Run();
