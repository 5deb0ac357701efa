/** A C program for `string`. It asks N + 1 questions, or N if it is thrifty, and claims wrongly above a length. */
export function stringProgram({ thrifty = false, upTo = 1000 } = {}) {
  return `#include <stdio.h>
#include <string.h>
static char guess[1001], secret[1001];
static int ask(void) { int answer; printf("? %s\\n", guess); fflush(stdout); return scanf("%d", &answer) == 1 ? answer : 0; }
int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  memset(guess, 'a', n);
  int base = ask(), left = base;
  for (int i = 0; i < n; i++) {
    guess[i] = 'z';
    int letter = ${thrifty ? 'i == n - 1' : '0'} ? left : (base + 25 - ask()) / 2;
    guess[i] = 'a';
    left -= letter;
    secret[i] = 'a' + (n > ${upTo} ? (letter + 1) % 26 : letter);
  }
  printf("! %s\\n", secret);
  return 0;
}
`;
}
