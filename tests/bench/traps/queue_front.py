from collections import deque

SCALE = 1

waiting = deque(range(50_000 * SCALE))
total = 0
while waiting:
    total += waiting.popleft()
print(total)
