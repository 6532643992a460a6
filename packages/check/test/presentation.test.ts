import { race } from "@turnlog/fixtures/sound-games";
import { checkGame } from "turnlog/check";
import { expect, test } from "vitest";

const check = (members, options) => checkGame(race(members), { seed: "1", runs: 8, ...options });
const grid = (cell) => ({ grid: { width: 3, height: 3, cells: [{ x: 0, y: 0, text: "X", ...cell }] } });
const keys = (...list) => ({
  controls: {
    prompt: () => ({ actions: list.map((key) => ({ key, label: `go ${key?.length}`.replace("undefined", "") })) }),
  },
});
const fail = () => {
  throw new Error("boom");
};

// biome-ignore format: a table
test.for([
  ["For seat 0, scene threw: boom", 0, { scene: fail }],
  ["For a spectator, scene threw", 0, { scene: (_, viewer) => (viewer === "public" ? fail() : {}) }],
  ["scene threw", 1, { scene: (_, __, events) => (events.length === 1 ? fail() : {}) }],
  ["what scene gives cannot be shown", 0, { scene: () => undefined }],
  ["(3, 0) is outside the grid of 3×3", 2, { scene: ({ total }) => grid({ x: total }) }],
  ["grid.cells[0].color", 0, { scene: () => grid({ color: "purple" }) }],
  ["panels[0].lines", 0, { scene: () => ({ panels: [{ title: "A", lines: "one" }] }) }],
  ['{"type":"cheered"}, describe threw', 1, { describe: ({ total }) => total.toFixed() }],
  ["what describe gives cannot be shown", 1, { describe: ({ total }) => total }],
  ["describeCommand threw", 0, { describeCommand: ({ amount }) => (amount === 2 ? fail() : "One") }],
  ["endsTurn threw", 1, { endsTurn: fail }],
  ["controls.cursor threw", 0, { controls: { cursor: fail, prompt: () => ({ actions: [] }) } }],
  ['{"selection":{"armed":true}}, controls.prompt threw', 0, { controls: { prompt: ({ selection }) => (selection.armed ? fail() : { actions: [{ key: "a", label: "arm", select: { armed: true } }] }) } }],
])("presentation fails: %s", async ([message, steps, members]) => {
  const failure = { law: "presentation", steps, message: expect.stringContaining(message) };
  await expect(check(members)).rejects.toMatchObject({ failure });
});

test.for([
  ["keys", "has no key", keys("a", undefined)],
  ["keys", 'the key "a" is bound twice', keys("a", "a")],
  ["keys", 'bound twice: to "undo"', keys("u")],
  ["keys", "not a key that can be pressed", keys("10")],
  ["keys", "no key does anything", keys()],
  ["legible", "Now undefined.", { describe: ({ total }) => `Now ${total}.` }],
  [
    "legible",
    'Did you mean "hearts"?',
    { scene: () => ({ hands: [{ title: "You", cards: [{ picture: "heart" }] }] }) },
  ],
  ["legible", "The pictures are: ", { scene: () => ({ hands: [{ title: "You", cards: [{ picture: "gem" }] }] }) }],
  [
    "legible",
    'picture "x"',
    {
      scene: () => ({
        status: [
          { text: "a", picture: "disc" },
          { text: "b", picture: "x" },
        ],
      }),
    },
  ],
])("%s fails, unless it is allowed: %s", async ([law, message, members]) => {
  await expect(check(members)).rejects.toMatchObject({ failure: { law, message: expect.stringContaining(message) } });
  expect(await check(members, { allow: [law] })).toMatchObject({
    ok: true,
    allowed: [law],
    warnings: [expect.stringContaining(message)],
  });
});

test("a scene that writes to the state is blamed for that", async () => {
  const failure = { law: "state-from-events", message: expect.stringContaining("scene changed state.total") };
  await expect(check({ scene: (view) => ({ status: view.total++ }) })).rejects.toMatchObject({ failure });
});
