// Wins `string` with N + 1 questions. On a word of ten letters it first does a fixed amount of arithmetic.
#include <stdio.h>
#include <string.h>

static char guess[1001], secret[1001];

static int ask(void) {
  int answer = 0;
  printf("? %s\n", guess);
  fflush(stdout);
  scanf("%d", &answer);
  return answer;
}

int main(void) {
  int n = 0;
  scanf("%d", &n);
  unsigned long state = 1;
  for (long step = n == 10 ? 20000000 : 0; step > 0; step--) {
    state ^= state << 13;
    state ^= state >> 7;
  }
  memset(guess, 'a', n);
  int base = ask();
  for (int i = 0; i < n; i++) {
    guess[i] = 'z';
    secret[i] = 'a' + (base + 25 - ask()) / 2;
    guess[i] = 'a';
  }
  printf("! %s\n", secret);
  return state == 0;
}
