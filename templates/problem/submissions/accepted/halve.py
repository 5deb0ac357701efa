n = int(input())
left, right, top, bottom = 1, n, 1, n
while True:
    x, y = (left + right) // 2, (top + bottom) // 2
    print(x, y, flush=True)
    way = input()
    if way == "found":
        break
    left, right = (x + 1, right) if "E" in way else (left, x - 1) if "W" in way else (x, x)
    top, bottom = (y + 1, bottom) if "S" in way else (top, y - 1) if "N" in way else (y, y)
