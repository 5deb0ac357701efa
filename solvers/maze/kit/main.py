# Find the way: agent 0 searches depth first, and the others halt. Can they share the work, and tell what they find?
import sys

# Rooms are two cells apart, with a door between them. The last move listed is followed first.
MOVES = {"U": (-1, 0), "L": (0, -1), "D": (1, 0), "R": (0, 1)}


def is_open(row, column):
    # Without flush=True the judge never sees the question.
    print("?", row, column, flush=True)
    return input() == "1"


n, agents, me, longest_message = map(int, input().split())
if me != 0:
    print("halt", flush=True)
    sys.exit()

reached_by = {(1, 1): None}
stack = [(1, 1)]
while (n, n) not in reached_by:
    row, column = stack.pop()
    for letter, (down, right) in MOVES.items():
        room = (row + 2 * down, column + 2 * right)
        if 1 <= min(room) and max(room) <= n and room not in reached_by and is_open(row + down, column + right):
            reached_by[room] = letter
            stack.append(room)

backwards = []
row, column = n, n
while (row, column) != (1, 1):
    letter = reached_by[row, column]
    backwards.append(letter * 2)
    row, column = row - 2 * MOVES[letter][0], column - 2 * MOVES[letter][1]
print("!", "".join(reversed(backwards)), flush=True)
