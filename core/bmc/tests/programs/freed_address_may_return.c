// unknown
int *old = malloc(4), *new;
free(old);
new = malloc(4);
assert(new != old);
free(new);
