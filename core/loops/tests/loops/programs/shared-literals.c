// diverges/diverges Some(World) Literals
const char *word = "more";
while (word == "more") {}
