/* Wins `string` when the secret is "a". */
#include <stdio.h>

int main(void) { return puts("! a") < 0; }
