// diverges/diverges Some(World) Rand goes_on_while:
int die = 0;
while (die != 6) die = rand() % 6 + 1;
