// diverges/diverges Some(World) File
while (!fopen("ready", "r")) sleep(1);
