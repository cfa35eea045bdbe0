SCALE = 1


def build():
    text = ""
    for n in range(50_000 * SCALE):
        text += str(n % 10)
    return text


print(len(build()))
