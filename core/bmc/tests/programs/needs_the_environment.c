// unsafe exception=World
char home[4], *found = getenv("HOME");
if (found) strcpy(home, found); // fails
