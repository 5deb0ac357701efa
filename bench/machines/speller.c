/* Wins `string` with N + 1 questions: all a, then each place in turn set to z. */
#include <stdio.h>
#include <string.h>

static char guess[1001], secret[1001];

static int ask(void) {
  int distance = 0;
  printf("? %s\n", guess);
  fflush(stdout);
  return scanf("%d", &distance) == 1 ? distance : 0;
}

int main(void) {
  int length;
  if (scanf("%d", &length) != 1) return 1;
  memset(guess, 'a', length);
  int base = ask();
  for (int at = 0; at < length; at++) {
    guess[at] = 'z';
    secret[at] = 'a' + (base + 25 - ask()) / 2;
    guess[at] = 'a';
  }
  printf("! %s\n", secret);
}
