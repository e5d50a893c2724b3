// terminates/terminates
int fuel;
void burn(void) { if (fuel > 0) { fuel--; burn(); burn(); } }
int main(void) { fuel = nondet_int(); burn(); }
