// diverges/diverges Some(World) Rounding
double angle = 1;
while (sin(angle) * sin(angle) + cos(angle) * cos(angle) == 1) {}
