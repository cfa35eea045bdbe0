from collections import Counter, defaultdict, deque
from itertools import combinations, permutations

SCALE = 1
found = 0
for _ in range(SCALE):
    sums = Counter(sum(hand) % 21 for hand in combinations(range(24), 4))
    groups = defaultdict(set)
    for order in permutations(range(7)):
        if all(abs(a - b) > 1 for a, b in zip(order, order[1:], strict=False)):
            groups[order[0]].add(order[-2:])
    window = deque(maxlen=50)
    for n in range(8000):
        window.append(n * n % 97)
        found += window[0] in sums
    found += sum(map(len, groups.values())) + sums.most_common(1)[0][1]
print(found)
