SCALE = 1

kept = [{"id": n, "tags": [str(n)]} for n in range(10_000 * SCALE)]
total = 0
for n in range(50_000 * SCALE):
    total += len([n, n, str(n)])
print(len(kept), total)
