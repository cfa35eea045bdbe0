SCALE = 1
side = 70
for _ in range(3 * SCALE):
    steps = {(0, 0): 0}
    frontier = [(0, 0)]
    while frontier:
        following = []
        for x, y in frontier:
            for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
                cell = (x + dx, y + dy)
                if (
                    0 <= cell[0] < side
                    and 0 <= cell[1] < side
                    and cell not in steps
                    and (cell[0] * 7 + cell[1] * 3) % 11 != 5
                ):
                    steps[cell] = steps[(x, y)] + 1
                    following.append(cell)
        frontier = following
print(len(steps), max(steps.values()))
