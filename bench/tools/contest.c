/*
 * A small heuristic contest in one file, built as gen, vis and solver: visit 400 points by the shortest tour. They are
 * called as AtCoder's are. The solver's argument is how many moves it tries.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 400 };
static int x[N], y[N], tour[N];
static unsigned long long state;
static int below(int bound) { return ((state = state * 6364136223846793005ULL + 1442695040888963407ULL) >> 33) % bound; }
static double gap(int a, int b) { return hypot(x[tour[a % N]] - x[tour[b % N]], y[tour[a % N]] - y[tour[b % N]]); }

static void read_points(FILE *in) {
  for (int i = 0; i < N; i++) {
    if (fscanf(in, "%d %d", x + i, y + i) != 2) exit(1);
  }
}

int main(int argc, char **argv) {
#if defined(GEN)
  state = strtoull(argv[1], NULL, 10);
  for (int i = 0; i < N; i++) printf("%d %d\n", below(1000), below(1000));
#elif defined(VIS)
  read_points(fopen(argv[1], "r"));
  FILE *out = fopen(argv[2], "r"), *picture = fopen("vis.html", "w");
  fputs("<html><body><svg width='1000' height='1000'><polygon fill='none' stroke='teal' points='", picture);
  for (int i = 0; i < N; i++) {
    if (fscanf(out, "%d", tour + i) != 1) return puts("The output is too short\nScore = 0"), 0;
    fprintf(picture, "%d,%d ", x[tour[i]], y[tour[i]]);
  }
  fputs("'/></svg></body></html>", picture);
  double length = 0;
  for (int i = 0; i < N; i++) length += gap(i, i + 1);
  printf("Score = %.0f\n", 1e10 / length);
#else
  read_points(stdin);
  for (int i = 0; i < N; i++) tour[i] = i;
  for (int moves = atoi(argv[1]); moves > 0; moves--) {
    int a = below(N), b = below(N);
    if (a >= b || gap(a, b) + gap(a + 1, b + 1) >= gap(a, a + 1) + gap(b, b + 1)) continue;
    for (int i = a + 1, j = b, kept; i < j; i++, j--) kept = tour[i], tour[i] = tour[j], tour[j] = kept;
  }
  for (int i = 0; i < N; i++) printf("%d\n", tour[i]);
#endif
  return 0;
}
