// diverges/diverges conditions: [],
int counts[6] = {0};
srand(time(0));
while (1) counts[rand() % 6] = 1;
