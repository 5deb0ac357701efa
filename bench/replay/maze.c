// An agent that plays as many rounds as its argument says. It asks about random doors, tells a random agent its
// latest answers, and looks for mail. Nothing in it repeats, which is the hard case for the file and for the picture.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int rounds = argc > 1 ? atoi(argv[1]) : 0, size, agents, id;
  char answer[300];
  unsigned latest = 0;
  if (!fgets(answer, sizeof answer, stdin) || sscanf(answer, "%d %d %d", &size, &agents, &id) != 3) return 1;
  srand(id + 1);
  for (int round = 0; round < rounds; round++) {
    int choice = rand() % 32, door = rand() % (size * size / 2) * 2 + 1;
    if (choice == 0) printf("> %d %08x\n", rand() % agents, latest);
    else if (choice < 4) puts("< ?");
    else printf("? %d %d\n", door / size + 1, door % size + 1);
    fflush(stdout);
    if (!fgets(answer, sizeof answer, stdin)) return 1;
    if (choice >= 4) latest = latest << 1 | (answer[0] == '1');
  }
}
