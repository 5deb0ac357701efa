/* An outside interactor for the questions of contestant.c. It accepts anything. */
#include <stdio.h>

int main(void) {
  int a, b, c;
  while (scanf(" ? %d %d %d", &a, &b, &c) == 3) {
    printf("%d\n", (a + b + c) % 2);
    fflush(stdout);
  }
  for (int row = 0; row <= 100; row++) {
    if (scanf("%*s") == EOF) return 1;
  }
  return 0;
}
