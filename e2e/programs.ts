/** A C program that wins `string` with N + 1 questions, unless the word is longer than `longest`. */
export const stringProgram = (author: string, longest = 1000) => `// By ${author}
#include <stdio.h>
#include <string.h>

static char word[1001], probe[1001];

static int ask(void) {
  int distance;
  printf("? %s\\n", probe);
  fflush(stdout);
  return scanf("%d", &distance) == 1 ? distance : 0;
}

int main(void) {
  int length;
  if (scanf("%d", &length) != 1) return 1;
  memset(probe, 'a', length);
  int base = ask();
  for (int at = 0; at < length; at++) {
    probe[at] = 'z';
    word[at] = at < ${longest} ? 'a' + (base - ask() + 25) / 2 : 'a';
    probe[at] = 'a';
  }
  printf("! %s\\n", word);
  return 0;
}
`;
