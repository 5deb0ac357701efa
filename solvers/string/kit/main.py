# Guess the string, one letter at a time: N + 1 questions. Can one question tell you about several letters?


def ask(word):
    # Without flush=True the judge never sees the question.
    print("?", word, flush=True)
    return int(input())


n = int(input())
base = ask("a" * n)
secret = ""
for i in range(n):
    # If the letter here is d away from a, then it is 25 - d away from z.
    answer = ask("a" * i + "z" + "a" * (n - i - 1))
    secret += chr(ord("a") + (base + 25 - answer) // 2)
print("!", secret, flush=True)
