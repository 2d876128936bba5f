"""Escape. The runner takes the first route that it comes to, by recursion."""

import sys

sys.setrecursionlimit(10**5)
_, *rows = sys.stdin.read().split("\n")
cells = {complex(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
water, front, tick = {}, {at for at in cells if cells[at] == "*"}, 0
while front:
    water |= dict.fromkeys(front, tick)
    beside = {at + 1j**turn for at in front for turn in range(4)}
    front, tick = {at for at in beside if cells.get(at, "X") in ".S" and at not in water}, tick + 1


def walk(at, time):
    if cells.get(at, "X") == "X" or water.get(at, 10**9) <= time:
        return None
    if cells.pop(at) == "D":
        return time
    return next(filter(None, (walk(at + 1j**turn, time + 1) for turn in range(4))), None)


print(walk(next(at for at in cells if cells[at] == "S"), 0) or "KAKTUS")
