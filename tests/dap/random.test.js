import assert from "node:assert/strict";

import { sessionTest } from "./session.js";

const PROGRAM = `# %%
print("start", end="")
def evens(n):
    for i in range(n):
        yield 2 * i
class Box:
    def __init__(self, item):
        self.item = item
# %%
import os
# %%
boxes = sorted((Box(i) for i in evens(2)), key=lambda box: -box.item)
print(len(boxes))
boxes[5]
# %%
if (
# %%
try:
    print(boxes[0].item, 1 / 0)
except ZeroDivisionError:
    print("caught")
`;
const COMMANDS = ["next", "stepIn", "stepIn", "stepOut", "stepBack", "stepBack", "continue", "reverseContinue"];
const GRANULARITIES = ["statement", "line", "instruction"];

function chooser(seed) {
  return (items) => {
    seed = (seed * 48271) % 2147483647;
    return items[seed % items.length];
  };
}

for (const profile of ["standard", "smolagents"]) {
  for (const seed of [1, 2, 3, 4]) {
    sessionTest(`random moves rest only in the code and print everything once: ${profile} ${seed}`, async (session) => {
      const choose = chooser(seed);
      const breakpoints = [{ line: 5 }, { line: 13 }];
      let place = await session.begin(PROGRAM, { profile, breakpoints, stopOnEntry: true });
      for (let count = 0; place !== "end"; count++) {
        assert.equal(session.frames[0].source?.path, session.source.path, place);
        const { scopes } = (await session.scopesRequest({ frameId: choose(session.frames).id })).body;
        await session.children(choose(scopes));
        place = await session.move(count < 150 ? choose(COMMANDS) : "continue", choose(GRANULARITIES));
      }
      assert.equal(session.printed().match(/start/g).length, 1);
      assert.equal(session.printed("stderr").match(/import of 'os'/g).length, 1);
      if (profile === "standard") {
        assert.equal(session.printed("stdout"), "start2\ncaught\n");
      }
    });
  }
}
