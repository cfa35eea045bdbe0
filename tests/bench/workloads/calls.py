SCALE = 1


def ways(n):
    if n < 3:
        return n
    return ways(n - 1) + ways(n - 2)


print(sum(ways(21) for _ in range(3 * SCALE)))
