SCALE = 1

waiting = list(range(10_000 * SCALE))
total = 0
while waiting:
    item = waiting.pop(0)
    total += item
    if item % 3 == 1:
        waiting.append(item + 1)
print(total)
