// Plays `string` a letter at a time. With THRIFTY, the last letter follows from the others, which saves a question.
#include <stdio.h>
#include <string.h>

#ifndef THRIFTY
#define THRIFTY 0
#endif

static char word[1001], secret[1001];

static int ask(void) {
  int distance = 0;
  printf("? %s\n", word);
  fflush(stdout);
  return scanf("%d", &distance) == 1 ? distance : 0;
}

int main(int argc, char **argv) {
  int n;
  if (scanf("%d", &n) != 1 || (argc > 1 && !strcmp(argv[1], "give up"))) return 0;
  memset(word, 'a', n);
  int total = ask(), rest = total;
  for (int at = 0; at < n; at++) {
    word[at] = 'z';
    int letter = THRIFTY && at == n - 1 ? rest : (total + 25 - ask()) / 2;
    word[at] = 'a';
    rest -= letter;
    secret[at] = 'a' + letter;
  }
  printf("! %s\n", secret);
}
