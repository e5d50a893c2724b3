// terminates/terminates Unwound
double term = 1;
for (int n = 3; fabs(term) > 1e-4; n += 2) term = -1.0 / n;
