import math

SCALE = 1


def distance(lat1, lon1, lat2, lon2):
    a = math.sin((lat2 - lat1) / 2) ** 2 + math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    return 12742 * math.asin(math.sqrt(a))


cities = [(i * 0.013 % 1.4, i * 0.071 % 3.0) for i in range(100)]
total = 0.0
for _ in range(2 * SCALE):
    for a, b in cities:
        for c, d in cities:
            total += distance(a, b, c, d)
print(round(total, 2))
