// fails fails
//@ requires n > 0; // fails
int half(int n) { return n / 2; }
int main(void) { return half(half(nondet_uchar() + 1)); }
