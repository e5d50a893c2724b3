// diverges/diverges
for (int i = 0; i < 9; i++) fprintf(stderr, "a%n", &i);
