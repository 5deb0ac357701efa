/* Asks 161,700 questions with stdio, as a contestant would, and wins: `contestant triangles`, or `contestant maze`. */
#include <stdio.h>
#include <string.h>

enum { VERTICES = 100, QUESTIONS = 161700 };

static int answer(void) {
  int value = 0;
  fflush(stdout);
  return scanf("%d", &value) == 1 ? value : 0;
}

/* Every triple. Vertex 1 has no edges, so those with it show the graph. */
static void triangles(void) {
  static char matrix[VERTICES][VERTICES + 1];
  for (int row = 0; row < VERTICES; row++) memset(matrix[row], '0', VERTICES);
  for (int a = 0; a < VERTICES; a++) {
    for (int b = a + 1; b < VERTICES; b++) {
      for (int c = b + 1; c < VERTICES; c++) {
        printf("? %d %d %d\n", a + 1, b + 1, c + 1);
        int edges = answer();
        if (a == 0) matrix[b][c] = matrix[c][b] = '0' + edges;
      }
    }
  }
  puts("!");
  for (int row = 0; row < VERTICES; row++) puts(matrix[row]);
}

/* The maze is a comb, so the way is along the first row and down the last column. */
static void maze(void) {
  int size, agents, id, limit;
  if (scanf("%d %d %d %d", &size, &agents, &id, &limit) != 4) return;
  for (int round = 0; round < QUESTIONS / agents; round++) {
    int cell = (round * agents + id) * 7919LL % (size * size);
    printf("? %d %d\n", cell / size + 1, cell % size + 1);
    answer();
  }
  printf("! ");
  for (int step = 0; step < 2 * (size - 1); step++) putchar(step < size - 1 ? 'R' : 'D');
  puts("");
}

int main(int argc, char **argv) {
  if (argc > 1) (strcmp(argv[1], "maze") ? triangles : maze)();
  return 0;
}
