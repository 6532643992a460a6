import pig from "@turnlog/fixtures/pig";
import { narrate, sceneOf, startMatch } from "turnlog";
import { expect, test } from "vitest";
import { BIN, project } from "./support/turnlog.ts";

// Whatever `whispers` is, a seat sees one event and a count that rises by 2.
const WHISPERS = `
import { defineGame, z } from "turnlog";

export default defineGame({
  name: "whispers",
  rulesVersion: 1,
  schemas: {
    setup: z.object({ whispers: z.array(z.int()), said: z.int() }),
    command: z.object({ type: z.literal("talk") }),
    event: z.object({ type: z.enum(["said", "whispered"]), by: z.int().optional() }),
  },
  players: () => 1,
  start: (setup) => ({ ...setup, count: 0, heard: false }),
  active: () => [0],
  legal: () => [{ type: "talk" }],
  refuse: () => undefined,
  resolve({ state, emit }) {
    for (const by of state.whispers) emit({ type: "whispered", by });
    emit({ type: "said" });
  },
  reduce(state, { type, by }) {
    state.count += by ?? state.said;
    state.heard ||= type === "said";
  },
  outcome: (state) => (state.heard ? { winners: [0] } : undefined),
  view: ({ count, heard }) => ({ count, heard }),
  viewEvent: (event) => (event.type === "said" ? event : undefined),
});
`;

test("matches that differ only in hidden events look the same to a seat", async () => {
  const { turnlog } = project({ "game.mjs": WHISPERS });
  const seen = async (setup, ...commands) => {
    await turnlog("run", "game.mjs", "--setup", JSON.stringify(setup), "-o", "m.jsonl", "--force");
    const outputs = [];
    for (const [name, ...rest] of commands)
      outputs.push((await turnlog(name, "m.jsonl", ...rest, "--as", "0", "--game", "game.mjs")).stdout);
    return outputs;
  };
  const [changes, whyHeard, whyCount] = [
    ["show", "--changes"],
    ["why", "heard", "--json"],
    ["why", "count", "--json"],
  ];
  const quiet = await seen({ whispers: [], said: 2 }, changes, whyHeard);
  expect(quiet[0]).toMatch(/count +0 → 2/);
  const loud = await seen({ whispers: [77, -75], said: 0 }, changes, whyHeard, whyCount);
  expect(loud.slice(0, 2)).toEqual(quiet);
  expect(JSON.parse(loud[2]).changes).toMatchObject([{ before: 0, after: 2 }]);
});

test.each(["view", "viewEvent", "scene", "describe"])("what %s throws is shown to no seat", (member) => {
  const leak = () => {
    throw new Error("the ace of spades");
  };
  const game = { ...pig, scene: () => ({}), [member]: leak };
  const match = startMatch(pig);
  const { step } = match.play(0, { type: "roll" });
  const shown = (viewer) =>
    JSON.stringify(
      member === "describe"
        ? narrate(game, match.stateAt(0), step, viewer)
        : sceneOf(game, match.state, viewer, step.events),
    );
  for (const viewer of [0, "public"])
    expect(shown(viewer)).toSatisfy((text) => /threw/.test(text) && !/spades|\.ts/.test(text));
  if (member !== "viewEvent") expect(shown("all")).toContain("the ace of spades");
});

test("an export that cannot be written whole leaves no file", async () => {
  const { turnlog, exec } = project();
  await turnlog("run", "tic-tac-toe", "-o", "m.jsonl");
  const limited = ["-c", `trap '' XFSZ; ulimit -f 4; exec "$@"`, "sh", process.execPath, BIN];
  expect(exec("sh", [...limited, "export", "m.jsonl", "-o", "m.html"]).stderr).toContain("as large as it may be");
  expect(exec("ls", []).stdout).toBe("m.jsonl\n");
});
