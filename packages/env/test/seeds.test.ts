// The hashes come from the release at commit 15fa354. No speed-up may change them.

import { createHash } from "node:crypto";
import { startMatch } from "turnlog";
import { playMatch, randomBot } from "turnlog/bots";
import { BatchEnv } from "turnlog/env";
import { harbour, hearts } from "turnlog/games";
import { expect, test } from "vitest";

const hashOf = (value) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);

test.each([
  ["hearts", hearts, "b6bfb84a66bdfac6"],
  ["harbour", harbour, "086687efb729e5fe"],
])(
  "at %s, a seed gives random the same legal commands, in the same order, and the same moves",
  async (_, game, hash) => {
    const match = startMatch(game, { seed: "1" });
    const seen = [];
    const watched = (start) => (turn) => {
      const command = randomBot(start)(turn);
      seen.push([turn.legal, command]);
      return command;
    };
    await playMatch(match, Array(match.players).fill(watched), { maxSteps: 120 });
    expect(hashOf(seen)).toBe(hash);
  },
);

test.each([
  ["hearts", hearts, "9550d8cc893d9fed"],
  ["harbour", harbour, "bfd14fd4204e3ce1"],
])("at %s, a seed gives an environment the same masks and the same random opponents", async (_, game, hash) => {
  const env = new BatchEnv(game);
  let { masks } = await env.reset({ seeds: ["1"] });
  const seen = [];
  for (let step = 0; step < 100; step++) {
    const allowed = [...masks.keys()].filter((action) => masks[action]);
    ({ masks } = await env.step([allowed[step % allowed.length]]));
    seen.push([allowed, hashOf(env.state())]);
  }
  expect(hashOf(seen)).toBe(hash);
});
