// unsafe exception=World
return fgetc(fopen("marks.txt", "r")); // fails
