# Reconstruct the graph, one pair at a time, in about 15,000 questions. Can edges that you know save questions?
from functools import lru_cache

N = 100


@lru_cache(maxsize=None)
def ask_once(triple):
    # Without flush=True the judge never sees the question.
    print("?", *triple, flush=True)
    return int(input())


def ask(a, b, c):
    return ask_once(tuple(sorted((a, b, c))))


# Take any three other vertices. Of the triangles among the five, the three with both a and b count the edge
# ab three times, and all else that they count can be taken away with the other seven.
def edge(a, b):
    c, d, e = [v for v in range(1, 6) if v != a and v != b][:3]
    both = ask(a, b, c) + ask(a, b, d) + ask(a, b, e)
    one = sum(ask(v, c, d) + ask(v, c, e) + ask(v, d, e) for v in (a, b))
    return (both - one // 2 + ask(c, d, e)) // 3


rows = ["".join("0" if a == b else str(edge(a, b)) for b in range(1, N + 1)) for a in range(1, N + 1)]
print("!", *rows, sep="\n", flush=True)
