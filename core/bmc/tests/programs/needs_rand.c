// unsafe exception=World
int counts[6];
counts[rand() % 6 + 1] = 0; // fails
