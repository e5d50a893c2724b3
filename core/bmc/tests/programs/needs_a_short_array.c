// unsafe exception=World
int third(int marks[]) { return marks[2]; } // fails
