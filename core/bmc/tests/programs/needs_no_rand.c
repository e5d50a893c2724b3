// unsafe
int counts[6];
counts[6] = rand(); // fails
