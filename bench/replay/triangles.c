// Asks as many random questions as its argument says, and then works the graph out from the answers.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static signed char graph[100][100];
static struct { signed char *pairs[3]; int edges; } asked[161700];

static signed char *pair(int a, int b) { return a < b ? &graph[a][b] : &graph[b][a]; }

int main(int argc, char **argv) {
  int count = argc > 1 ? atoi(argv[1]) : 0;
  memset(graph, -1, sizeof graph);
  for (int q = 0; q < count;) {
    int a = rand() % 100, b = rand() % 100, c = rand() % 100;
    if (a == b || a == c || b == c) continue;
    printf("? %d %d %d\n", a + 1, b + 1, c + 1);
    fflush(stdout);
    if (scanf("%d", &asked[q].edges) != 1) return 1;
    memcpy(asked[q++].pairs, (signed char *[]){pair(a, b), pair(a, c), pair(b, c)}, sizeof asked[0].pairs);
  }
  for (int changed = 1; changed;) {
    changed = 0;
    for (int q = 0; q < count; q++) {
      int open = 0, left = asked[q].edges;
      for (int i = 0; i < 3; i++) *asked[q].pairs[i] < 0 ? open++ : (left -= *asked[q].pairs[i]);
      if (open == 0 || (left > 0 && left < open)) continue;
      for (int i = 0; i < 3; i++)
        if (*asked[q].pairs[i] < 0) *asked[q].pairs[i] = left > 0;
      changed = 1;
    }
  }
  puts("!");
  for (int a = 0; a < 100; a++, puts(""))
    for (int b = 0; b < 100; b++) putchar(*pair(a, b) > 0 ? '1' : '0');
}
