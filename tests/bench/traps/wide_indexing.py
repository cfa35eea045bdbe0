SCALE = 1

text = "aé€😀" * (10_000 * SCALE)
print(sum(1 for at in range(len(text)) if text[at] == text[-at - 1] or text[at] == "é"))
