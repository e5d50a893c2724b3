// unsafe
struct { char name[4], town[4]; int age; } pupil = {"Ann", "Rome"};
char rows[2][4];
switch (nondet_int()) {
  case 0: strcpy(pupil.name, "Anna"); break; // fails
  case 1: scanf("%s", pupil.name); break; // fails
  case 2: scanf("%3s", pupil.name); break;
  case 3: fgets(pupil.name, 8, stdin); break; // fails
  case 4: sprintf(pupil.name + 1, "%d", 100); break; // fails
  case 5: puts(pupil.town); break; // fails
  case 6: printf("%.4s", pupil.town); break;
  case 7: strncpy(pupil.name, "Anna", 4); break;
  case 8: strcpy(rows[0], "Anna"); break; // fails
  case 9: memset(pupil.name, 0, 8); break;
}
