import { toy } from "@turnlog/fixtures/toy";
import { startMatch } from "turnlog";
import { mctsBot, playMatch } from "turnlog/bots";
import { expect, test } from "vitest";

// A search that takes one roll or one deal for the truth goes wrong in these games.

const firstCommands = (game) =>
  Promise.all(
    Array.from({ length: 20 }, async (_, seed) => {
      const match = startMatch(game, { seed: String(seed) });
      expect((await playMatch(match, [mctsBot])).end).toBe("finished");
      return match.step(1).command.type;
    }),
  );

const scored = {
  reduce: (state, { type: _, ...facts }) => void Object.assign(state, facts),
  outcome: ({ score }) => (score === undefined ? undefined : { winners: [], scores: [score] }),
};

const SOURCES = {
  "a die": { faceOf: ({ random }) => random.int(1, 4) },
  "a secret": {
    faceOf: ({ state }) => state.secret,
    start: (_, random) => ({ secret: random.int(1, 4) }),
    view: ({ secret, ...open }) => open,
    imagine: (view, _, random) => ({ ...view, secret: random.int(1, 4) }),
  },
};

test.each(Object.entries(SOURCES))("mcts averages over %s", async (_, { faceOf, ...members }) => {
  const game = toy({
    ...scored,
    ...members,
    legal: () => [{ type: "safe" }, { type: "gamble" }],
    resolve: (turn, { type }) => turn.emit({ type: "paid", score: type === "safe" ? 6 : faceOf(turn) === 1 ? 10 : 0 }),
  });
  expect(new Set(await firstCommands(game))).toEqual(new Set(["safe"]));
});

test.each(Object.entries(SOURCES))("mcts tries only what %s has made legal", async (_, { faceOf, ...members }) => {
  const game = toy({
    ...scored,
    ...members,
    legal: ({ face }) => (face ? [{ type: "open", door: face }] : [{ type: "safe" }, { type: "look" }]),
    resolve(turn, { type, door }) {
      if (type === "open" && door !== turn.state.face) throw new Error(`Door ${door} is not legal.`);
      if (type === "look") turn.emit({ type: "looked", face: faceOf(turn) });
      else turn.emit({ type: "paid", score: type === "safe" ? 6 : 10 });
    },
  });
  expect(new Set(await firstCommands(game))).toEqual(new Set(["look"]));
});

/** Settling scores 6. After a flip, naming the face scores 10, and naming the other nothing. */
const coin = (members) =>
  toy({
    ...scored,
    legal: ({ isFlipped }) => (isFlipped ? ["heads", "tails"] : ["settle", "flip"]).map((type) => ({ type })),
    resolve({ state, random, emit }, { type }) {
      if (type === "flip") emit({ type: "flipped", isFlipped: true, face: random.pick(["heads", "tails"]) });
      else emit({ type: "paid", score: type === "settle" ? 6 : type === state.face ? 10 : 0 });
    },
    ...members,
  });
const FACE_DOWN = {
  view: ({ face: _, ...open }) => open,
  imagine: (view, _, random) => (view.isFlipped ? { ...view, face: random.pick(["heads", "tails"]) } : view),
};

test.each([
  ["in its view", {}, "flip"],
  ["only in an event", FACE_DOWN, "flip"],
  ["nowhere", { ...FACE_DOWN, viewEvent: ({ face: _, ...open }) => open }, "settle"],
])("mcts plans for a coin that it will see %s", async (_, members, command) => {
  expect(new Set(await firstCommands(coin(members)))).toEqual(new Set([command]));
});

test("mcts names the face that it sees", async () => {
  const match = startMatch(coin(), { seed: "1" });
  expect((await playMatch(match, [mctsBot])).outcome.scores).toEqual([10]);
});
