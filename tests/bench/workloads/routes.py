import heapq
from dataclasses import dataclass
from functools import cache

SCALE = 1


@dataclass
class Road:
    end: int
    length: int

    @property
    def cost(self):
        return self.length + 1


def roads_from(town):
    for k in (1, 7, 31):
        yield Road((town * k + 1) % 3000, town * k % 13)


@cache
def toll(cost):
    return cost if cost < 2 else toll(cost - 1) + 1


total = 0
for _ in range(SCALE):
    best, queue = {}, [(0, 0)]
    while queue:
        cost, town = heapq.heappop(queue)
        if town not in best:
            best[town] = cost
            for road in roads_from(town):
                heapq.heappush(queue, (cost + toll(road.cost), road.end))
    total += sum(sorted(best.values(), reverse=True)[:100])
print(total)
