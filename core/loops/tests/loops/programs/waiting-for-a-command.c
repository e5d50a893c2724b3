// diverges/diverges Some(World) System
while (system("ping")) {}
