// diverges/diverges
do { errno = 0; log(0); } while (errno == ERANGE);
