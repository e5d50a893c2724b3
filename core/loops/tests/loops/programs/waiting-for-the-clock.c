// diverges/diverges Some(World) Time
time_t start = time(0);
while (time(0) - start < 3) {}
