SCALE = 1
size = 0
for _ in range(SCALE):
    text = ""
    for n in range(6000):
        text += f"{n:>6} | {n * 1.5:8.2f} | {'é' * (n % 7):<8}|\n"
        if text[-2] == "|" and text[n] != "x":
            size += len(str(n).zfill(8).replace("0", "o").upper())
    size += sum(1 for line in text.splitlines() if line.startswith("   1"))
print(size)
