import { defineGame, SetupError, z } from "turnlog";
import { checkGame } from "turnlog/check";
import { expect, test } from "vitest";
import pig from "#fixtures/pig";

// Correct games in every unusual shape: a false alarm is as bad as a miss.

const passes = async (game, options) => {
  const report = await checkGame(game, { seed: "1", runs: 30, ...options });
  expect(report).toMatchObject({ ok: true, warnings: [] });
  return report;
};

const START = Object.freeze({ total: 0, turn: 0, log: Object.freeze([]), quitter: null });
const WINS = [0, 1].map((seat) => Object.freeze({ winners: Object.freeze([seat]) }));
const SEATS = [0, 1].map((seat) => Object.freeze([seat]));
const ADDS = Object.freeze([1, 2].map((amount) => Object.freeze({ type: "add", amount })));
const CHEERED = Object.freeze({ type: "cheered" });
const add = (amount) => z.strictObject({ type: z.literal("add"), amount });

/** Two seats add to a total, and whoever reaches 10 wins. */
function race({ command = add(z.int().min(1).max(2)), setup = z.strictObject({}), ...members } = {}) {
  const event = z.looseObject({ type: z.string() });
  return defineGame({
    name: "race",
    rulesVersion: 1,
    schemas: { setup, command, event },
    players: () => 2,
    start: () => START,
    active: ({ turn }) => SEATS[turn],
    legal: () => ADDS,
    refuse: () => undefined,
    resolve({ state, player, emit }, { type, amount }) {
      emit(type === "resign" ? { type: "resigned", player } : { type: "added", total: state.total + amount });
      emit(CHEERED);
    },
    reduce(state, event) {
      state.log.push(event);
      if (event.type === "added") Object.assign(state, { total: event.total, turn: 1 - state.turn });
      if (event.type === "resigned") state.quitter = event.player;
    },
    outcome: ({ total, turn, quitter }) =>
      quitter !== null ? WINS[1 - quitter] : total >= 10 ? WINS[1 - turn] : undefined,
    ...members,
  });
}

test("frozen constants may come from start, active, legal and outcome, and be emitted and kept", () => passes(race()));

test("the smallest game, with dice and no setups", () => passes(pig, { runs: 8 }));

test("start may return one object twice, since the engine copies it", () =>
  passes(race({ start: () => ({ ...START, rows: Array(3).fill([]) }) })));

test("a command may leave out a default, and legal may too", async () => {
  const command = add(z.int().min(1).max(2).default(1));
  await passes(race({ command }));
  await passes(race({ command, legal: () => [{ type: "add" }, ADDS[1]] }));
});

test("schemas may transform a command and a setup", () =>
  passes(
    race({
      command: add(
        z.union([z.int().min(1).max(2), z.enum(["one", "two"]).transform((word) => (word === "one" ? 1 : 2))]),
      ),
      setup: z.object({ from: z.string().default("3").transform(Number) }).transform(({ from }) => ({ total: from })),
      start: ({ total }) => ({ ...START, total }),
    }),
  ));

test("commands with nested, recursive, patterned and refined fields are generated and judged", async () => {
  const Tree = z.object({
    get branches() {
      return z.array(Tree);
    },
  });
  const say = z.strictObject({
    type: z.literal("say"),
    word: z.string().regex(/^[a-z]{2}$/),
    aside: z.string().regex(/^(?!x)/),
    to: z.email().nullable(),
    at: z.tuple([z.number().gt(0).lt(1), z.int().multipleOf(5).negative()]),
    tally: z.record(z.enum(["a", "b"]), z.boolean()).optional(),
    tree: Tree,
    even: z.int().refine((number) => number % 2 === 0),
    extra: z.unknown(),
  });
  const refuse = (_, { type }) => (type === "say" ? { code: "quiet", message: "Hush." } : undefined);
  const { coverage } = await passes(race({ command: z.union([add(z.literal([1, 2])), say]), refuse }));
  expect(coverage.refusals).toHaveProperty("quiet");
});

test("unlisted and anytime commands are played, though legal gives an example or nothing", async () => {
  const command = z.discriminatedUnion("type", [add(z.int().min(1)), z.strictObject({ type: z.literal("resign") })]);
  const members = { command, unlisted: ["add"], anytime: ["resign"] };
  expect((await passes(race(members))).coverage.commands.resign).toBeGreaterThan(0);
  expect((await passes(race({ ...members, legal: () => [] }))).coverage.commands.add).toBeGreaterThan(0);
});

test("among simultaneous seats, one that has nothing to send may wait", () =>
  passes(
    race({
      active: () => [0, 1],
      legal: ({ turn }, player) => (turn === player ? ADDS : []),
      refuse: ({ turn }, _, player) => (turn === player ? undefined : { code: "wait", message: "Wait." }),
    }),
  ));

test("a game may hide things without imagine, and imagine may list the commands in another order", async () => {
  const secretive = {
    start: (_, random) => ({ ...START, secret: random.int(0, 1) }),
    view: ({ secret, ...open }) => open,
  };
  await passes(race({ ...secretive, viewEvent: () => undefined }));
  const imagine = (view, _, random) => ({ ...view, secret: random.int(0, 1) });
  await passes(race({ ...secretive, imagine, legal: ({ secret }) => (secret ? ADDS : ADDS.toReversed()) }));
});

test("setups with required fields are made from the schema, and those that start turns down are passed over", async () => {
  const seen = new Set();
  const start = ({ size }) => {
    if (size % 2 === 1) throw new SetupError(["size"], "it must be even");
    seen.add(size);
    return START;
  };
  const setup = z.strictObject({ size: z.int(), names: z.array(z.string().min(1)), mode: z.enum(["a", "b"]) });
  await passes(race({ setup, start, players: ({ names }) => names.length }));
  expect(seen.size).toBeGreaterThan(1);
});

test("setups may be an arbitrary", async () => {
  const { coverage } = await passes({ ...pig, setups: (fc) => fc.record({ goal: fc.integer({ min: 1, max: 9 }) }) });
  expect(coverage.finished).toBe(30);
});

test("Math.random, the clock and a module's cache are no fault while they decide nothing", () => {
  const cache = new Map();
  const legal = ({ total }) => {
    if (!cache.has(total)) cache.set(total, { legal: ADDS, at: Date.now(), id: Math.random() });
    return cache.get(total).legal;
  };
  return passes(race({ legal, evaluate: () => Number(performance.now() < 0) }));
});

test("a game's own bots may be async, use Math.random, search and keep their views", async () => {
  let turns = 0;
  const patient =
    () =>
    async ({ view, legal, simulate }) => {
      turns++;
      view.total = -1;
      simulate().apply(0, legal[0]);
      await new Promise((resolve) => setImmediate(resolve));
      return legal[Math.floor(Math.random() * legal.length)];
    };
  await passes(race({ bots: { patient } }));
  expect(turns).toBeGreaterThan(0);
});
