if (args[0] == "play") Play.Run(args[1]);
else Calls.Run();
