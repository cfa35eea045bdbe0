import math

SCALE = 1
total = 0
for _ in range(SCALE):
    sieve = [True] * 60000
    for n in range(2, math.isqrt(len(sieve)) + 1):
        if sieve[n]:
            sieve[n * n :: n] = [False] * len(sieve[n * n :: n])
    primes = [n for n, is_prime in enumerate(sieve) if is_prime and n > 1]
    total += sum(pow(3, p, 10**9 + 7) + math.gcd(p - 1, 720) + sum(int(d) for d in str(p)) for p in primes)
    a, b = 0, 1
    for _ in range(5000):
        a, b = b, a + b
    total += a % 1000
print(total)
