SCALE = 1

waiting = list(range(5_000 * SCALE))
total = 0
while waiting:
    total += waiting.pop(0)
print(total)
