SCALE = 1
cells = ["12.5", "n/a", "7", "", "1e3", "-0.25", "3,5", "42"] * 500
prices = {"tea": 2, "milk": 1}
total = bad = 0
for _ in range(4 * SCALE):
    for n, cell in enumerate(cells):
        try:
            total += float(cell) * prices["tea" if n % 5 else "soap"]
        except (ValueError, KeyError):
            bad += 1
print(total, bad)
