SCALE = 1

cache = dict.fromkeys(range(10_000 * SCALE))
for n in range(10_000 * SCALE, 40_000 * SCALE):
    del cache[next(iter(cache))]
    cache[n] = n
print(len(cache), next(iter(cache)))
