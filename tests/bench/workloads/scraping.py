import json
import re

SCALE = 1
page = "\n".join(
    f"[Result {i}](https://example.org/{i}) published {1990 + i % 35}-0{1 + i % 9}-1{i % 10}" for i in range(1000)
)
size = 0
for _ in range(20 * SCALE):
    found = []
    for line in page.split("\n"):
        m = re.search(r"\[(.+?)\]\((\S+)\) published (\d{4})", line)
        found.append({"title": m.group(1), "url": m.group(2), "year": int(m.group(3))})
    size += len(json.loads(json.dumps(found)))
print(size, found[-1])
