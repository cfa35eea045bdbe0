import re

SCALE = 1

found = 0
for n in range(20_000 * SCALE):
    found += bool(re.search(r"(\d+)-7\b", f"order {n}-{n % 10}"))
print(found)
