import pig from "@turnlog/fixtures/pig";
import { race, SOUND_GAMES } from "@turnlog/fixtures/sound-games";
import { toy } from "@turnlog/fixtures/toy";
import { createRandom, DefinitionError, RuleError, startMatch, z } from "turnlog";
import { mctsBot, playMatch, randomBot, withOptions } from "turnlog/bots";
import { agentBot, BatchEnv, IllegalActionError, NO_ACTION, OpponentError } from "turnlog/env";
import { builtInGames, connectFour, goofspiel, harbour, hearts, kuhnPoker, ticTacToe } from "turnlog/games";
import { formatRecord, openTimeline, verify } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { allowedIn, anyAllowed } from "./support.ts";

const firstLegal = () => (turn) => turn.legal[0];
const timelineOf = ({ match, ending }) =>
  openTimeline(match.game, { file: "episode", content: formatRecord(match, ending) });
const withCommand = (fields) => race({ command: z.strictObject({ type: z.literal("add"), ...fields }) });

/** Plays at random until the first environment's episode ends. Returns that batch, and what each seat earned. */
async function playOut(env) {
  const random = createRandom("1");
  const returns = Array(env.players).fill(0);
  let batch = await env.reset({ seeds: Array.from({ length: env.envs }, (_, index) => String(index)) });
  while (batch.ended[0]?.env !== 0) {
    batch = await env.step(anyAllowed(env, batch, random));
    for (const seat of returns.keys()) returns[seat] += batch.rewards[seat];
  }
  return { batch, returns };
}

const UNLISTABLE = /nested, recursive|unlisted/;
const CASES = [
  ...[...builtInGames, pig].map((game) => ({ title: game.name, game })),
  ...Object.entries(SOUND_GAMES).flatMap(([title, sound]) => (UNLISTABLE.test(title) ? [] : { title, ...sound })),
];

test.for(CASES)("$title: a masked agent's episode is a record that verifies", async ({ game, setup }) => {
  const env = new BatchEnv(game, { setup, envs: 2, maxSteps: 60, illegal: "throw" });
  const [{ outcome }] = (await playOut(env)).batch.ended;
  const timeline = timelineOf(env.episode(0, "finished"));
  expect(verify(timeline)).toMatchObject({ ok: true });
  expect(timeline.record.ending.outcome ?? null).toEqual(outcome);
});

test("every built-in game says what learners do, see and earn", () => {
  expect(builtInGames.filter(({ actionSpace, observe, reward }) => !(actionSpace && observe && reward))).toEqual([]);
});

describe("observations", () => {
  test("are made from the seat's view alone", async () => {
    const seen = [];
    const observe = (view) => [seen.push(view.cards.filter((card) => card !== null).length)];
    await new BatchEnv({ ...kuhnPoker, observe }, { seat: 1, opponents: firstLegal }).reset();
    expect(new Set(seen)).toEqual(new Set([1]));
  });

  test("have the shape of nested lists", async () => {
    const env = new BatchEnv(
      race({
        observe: ({ total }) => [
          [total, 1, 2],
          [true, false, 5],
        ],
      }),
    );
    expect(env.observationShape).toEqual([2, 3]);
    expect([...(await env.reset()).observations]).toEqual([0, 1, 2, 1, 0, 5]);
  });

  test("at the end are kept apart from the next episode's first", async () => {
    const env = new BatchEnv(ticTacToe, { opponents: firstLegal });
    await env.reset();
    for (const cell of [6, 7]) await env.step([cell]);
    const batch = await env.step([8]);
    expect(allowedIn(batch.finalObservations)).toEqual([6, 7, 8, 9, 10]);
    expect([allowedIn(batch.observations), [...batch.rewards], batch.terminated[0]]).toEqual([[], [1, -1], 1]);
  });
});

describe("a game with no members for learners", () => {
  test("has the commands of its schema, and the outcome as reward", async () => {
    const env = new BatchEnv(pig, { setup: { goal: 10 } });
    const { batch, returns } = await playOut(env);
    expect(env.actionNames).toEqual(["roll", "hold"]);
    expect(returns).toEqual(batch.ended[0].outcome.winners[0] === 0 ? [1, -1] : [-1, 1]);
  });

  test("has its score as reward, if it is played alone", async () => {
    const game = toy({
      reduce: (state) => void Object.assign(state, { over: true }),
      outcome: ({ over }) => over && { winners: [], scores: [42] },
      actionSpace: () => [{ type: "go" }],
    });
    expect((await playOut(new BatchEnv(game))).returns).toEqual([42]);
  });

  test("may have optional, nested and refined fields", () => {
    const even = z
      .int()
      .gt(0)
      .lt(5)
      .refine((number) => number % 2 === 0);
    const game = withCommand({ amount: even, at: z.tuple([z.boolean()]).optional(), to: z.array(z.null()).max(1) });
    expect(new BatchEnv(game).actionCount).toBe(2 * 3 * 2);
  });

  test.for([
    [{ amount: z.int().min(1) }, '"amount" of "add" has no maximum'],
    [{ at: z.object({ name: z.string() }) }, '"at.name" of "add" can be any string'],
    [{ cards: z.array(z.boolean()) }, '"cards" of "add" has no greatest length'],
    [{ cards: z.array(z.boolean()).max(1e9) }, "makes over 65,536 commands"],
    [{ x: z.int().min(0).max(999), y: z.int().min(0).max(999) }, "makes over 65,536 commands"],
  ])("is told what to add if its commands cannot be listed: $1", ([fields, cause]) => {
    const make = () => new BatchEnv(withCommand(fields));
    for (const expected of [DefinitionError, cause, "add actionSpace(setup)"]) expect(make).toThrow(expected);
  });
});

test("the mask of an unlisted type comes from refuse, not from the examples", async () => {
  const actionSpace = () => [1, 2, 3, 4].map((amount) => ({ type: "add", amount }));
  const refuse = (_, { amount }) => (amount === 3 ? { code: "no", message: "No." } : undefined);
  const command = z.strictObject({ type: z.literal("add"), amount: z.int() });
  const env = new BatchEnv(race({ command, unlisted: ["add"], actionSpace, refuse }));
  expect([...(await env.reset()).masks]).toEqual([1, 1, 0, 1]);
});

test("a reward sees the state before each step, and adds up over the opponent's answer", async () => {
  const reward = ({ before, after, player }, seat) => (player === seat ? after.total - before.total : 0);
  const env = new BatchEnv(race({ reward }), { opponents: firstLegal });
  await env.reset();
  for (let step = 0; step < 2; step++) expect([...(await env.step([1])).rewards]).toEqual([2, 1]);
});

test("a seed decides an environment's episodes, whatever runs beside it", async () => {
  const history = async (envs, seed) => {
    const env = new BatchEnv(pig, { envs, seat: "random", setup: { goal: 8 } });
    await env.reset({ seeds: [seed, "other", null].slice(0, envs) });
    const seen = [];
    for (let step = 0; step < 60; step++) {
      const { masks, seats, ended } = await env.step(Array(envs).fill(step % 2));
      seen.push([masks[1], seats[0], ended.find((end) => end.env === 0)]);
    }
    return seen;
  };
  const alone = await history(1, "1");
  expect(await history(3, "1")).toEqual(alone);
  expect(await history(1, "2")).not.toEqual(alone);
  expect(new Set(alone.map(([, seat]) => seat))).toEqual(new Set([0, 1]));
});

describe("an illegal action", () => {
  test("loses, and the record has a forfeit", async () => {
    const env = new BatchEnv(ticTacToe, { illegalReward: -3 });
    await env.reset();
    await env.step([4]);
    const { rewards, ended } = await env.step([4]);
    expect([[...rewards], ended]).toEqual([[-3, 0], [{ env: 0, illegal: true, outcome: { winners: [1] } }]]);
    const timeline = timelineOf(env.episode(0, "finished"));
    expect(timeline.record.ending).toMatchObject({ end: "forfeit", player: 0 });
    expect(verify(timeline).ok).toBe(true);
  });

  const PAIRS = [
    [0, 2],
    [1, 3],
  ];
  test.for([
    ["gives the other side the win", { teams: () => PAIRS }, { winners: [1, 3] }, "forfeit"],
    ["crowns nobody among four", {}, null, "stopped"],
    ["is the game's resign", { anytime: ["resign"], resign: { type: "resign" } }, { winners: [3] }, "finished"],
  ])("%s", async ([, members, outcome, end]) => {
    const game = toy({
      players: () => 4,
      start: () => ({ isOver: false }),
      resolve: ({ emit }, { type }) => emit({ type }),
      reduce: (state, { type }) => void Object.assign(state, { isOver: type === "resign" }),
      outcome: ({ isOver }) => (isOver ? { winners: [0, 3] } : undefined),
      actionSpace: () => [{ type: "go" }, { type: "cheat" }],
      observe: () => [0],
      ...members,
    });
    const env = new BatchEnv(game);
    await env.reset();
    expect((await env.step([1])).ended).toEqual([{ env: 0, illegal: true, outcome }]);
    const timeline = timelineOf(env.episode(0, "finished"));
    expect([timeline.record.ending.end, timeline.record.ending.outcome ?? null]).toEqual([end, outcome]);
    expect(verify(timeline).ok).toBe(true);
  });

  test("can throw instead, and then no environment has moved", async () => {
    const env = new BatchEnv(ticTacToe, { envs: 2, illegal: "throw", opponents: firstLegal });
    await env.reset();
    await env.step([4, 4]);
    await expect(env.step([5, 4])).rejects.toThrow(IllegalActionError);
    await expect(env.step([5, 9])).rejects.toThrow("There is no action 9");
    expect((await env.step([5, 5])).ended).toEqual([]);
  });
});

test.for([
  ["same-step", [1, 0, 1], 0],
  ["next-step", [1, 0, 0], 2],
  ["never", [1, 0, 0], 4],
])("after a truncation, autoReset %s goes on in its own way", async ([autoReset, expected, steps]) => {
  const env = new BatchEnv(connectFour, { maxSteps: 2, autoReset });
  await env.reset();
  await env.step([0]);
  const truncated = [];
  for (const column of [1, 2, 3]) {
    const batch = await env.step([column]);
    expect(batch.terminated[0]).toBe(0);
    truncated.push(batch.truncated[0]);
  }
  expect([truncated, env.episode().match.stepCount]).toEqual([expected, steps]);
});

describe("seats", () => {
  test("in self-play, a row is as the seat to act sees it", async () => {
    const env = new BatchEnv(ticTacToe, { opponents: "self" });
    await env.reset();
    const { seats, observations } = await env.step([4]);
    expect([seats[0], allowedIn(observations)]).toEqual([1, [9 + 4]]);
  });

  test("with everySeat, they act at once or one by one", async () => {
    const env = new BatchEnv(goofspiel, {
      setup: { cards: 3, players: 3 },
      opponents: [null, randomBot, null],
      everySeat: true,
    });
    expect([...(await env.reset()).masks]).toEqual([1, 1, 1, 0, 0, 0, 1, 1, 1]);
    expect([...(await env.step([0, 0, 2])).masks]).toEqual([0, 1, 1, 0, 0, 0, 1, 1, 0]);
    expect([...(await env.step([NO_ACTION, NO_ACTION, 0])).masks]).toEqual([0, 1, 1, 0, 0, 0, 0, 0, 0]);
  });

  test("that act at once can each be in the middle of a command", async () => {
    const env = new BatchEnv(hearts, { setup: { goal: 1 }, opponents: "self", everySeat: true, illegal: "throw" });
    await playOut(env);
    expect(env.episode(0, "finished").match.stepCount).toBe(4 + 52);
  });

  test("one that never gets a turn is an error", async () => {
    const env = new BatchEnv(race({ outcome: ({ total }) => (total > 0 ? { winners: [0] } : undefined) }), { seat: 1 });
    await expect(env.reset()).rejects.toThrow("ended before the learner's first turn");
  });

  test.for([
    [{ seat: 2 }, "has 2 seats, and no seat 2"],
    [{ opponents: [null] }, "the list of opponents has 1"],
    [{ opponents: [randomBot, randomBot] }, "no seat for the learner"],
    [{ opponents: "self", seat: 0 }, "leave out the seat"],
    [{ envs: 0 }, "from 1 to 65,536"],
    [{ setup: { size: 3 } }, "Bad setup: size"],
  ])("bad options are refused: $1", ([options, message]) => {
    expect(() => new BatchEnv(ticTacToe, options)).toThrow(message);
  });
});

describe("opponents", () => {
  test("may search, or be async, and are told only what their seat sees", async () => {
    const told = [];
    const listener = () => async (turn) => {
      told.push(...turn.events);
      return turn.legal[0];
    };
    const opponents = [null, listener, withOptions(mctsBot, { iterations: 5 })];
    await playOut(new BatchEnv(goofspiel, { setup: { cards: 3, players: 3 }, opponents }));
    const bids = told
      .filter(({ type }) => type === "bidSealed")
      .map(({ player, card }) => `${player} ${card !== undefined}`);
    expect(new Set(bids)).toEqual(new Set(["0 false", "1 true", "2 false"]));
  });

  test.for([
    [() => () => ({ type: "mark", cell: 4 }), /seat 1 failed at step 2. It sent .* refused: Cell 4/],
    [() => () => Promise.reject(new Error("Oh")), /It threw Error: Oh \(environment 0, seed "7"\)/],
  ])("that fail are an error, not a win", async ([opponents, message]) => {
    const env = new BatchEnv(ticTacToe, { opponents });
    await env.reset({ seeds: ["7"] });
    const error = await env.step([4]).catch((thrown) => thrown);
    expect([error.constructor, error.message]).toEqual([OpponentError, expect.stringMatching(message)]);
  });
});

test("a rule that throws is named, its episode can be recorded, and reset goes on", async () => {
  const resolve = (context, command) => (command.cell === 8 ? command.no.such : ticTacToe.resolve(context, command));
  const env = new BatchEnv({ ...ticTacToe, resolve }, { opponents: firstLegal });
  await env.reset();
  await env.step([4]);
  const error = await env.step([8]).catch((thrown) => thrown);
  expect([error.constructor, error.step, error.command.cell]).toEqual([RuleError, 3, 8]);
  expect(env.episode().ending).toMatchObject({ end: "error", command: { cell: 8 } });
  await expect(env.step([7])).rejects.toThrow("Call reset first");
  expect(allowedIn((await env.reset()).masks)).toHaveLength(9);
});

test("an episode that cannot be played again is not recorded as if it could", async () => {
  let deals = 0;
  const env = new BatchEnv(race({ start: () => ({ total: 0, turn: 0, log: [], quitter: null, deal: deals++ }) }));
  await env.reset();
  expect(() => env.episode()).toThrow("leads to another state");
});

test.for([kuhnPoker, harbour, hearts])("an agent sees as a bot what it saw in training, at $name", async (game) => {
  const agentOf = (seen) => (observation, mask) =>
    allowedIn(mask)[seen.push(`${observation} ${mask}`) % allowedIn(mask).length];
  const [trained, played] = [[], []];
  const env = new BatchEnv(game, { opponents: "self", maxSteps: 150, autoReset: "never" });
  for (let batch = await env.reset({ seeds: ["1"] }); batch.ended.length === 0; ) {
    batch = await env.step([agentOf(trained)(batch.observations, batch.masks)]);
  }
  const { steps } = env.episode().match;
  const match = startMatch(game, { seed: "1" });
  await playMatch(match, Array(match.players).fill(agentBot(game, agentOf(played))), { maxSteps: steps.length });
  expect(match.steps).toEqual(steps);
  expect(played).toEqual(trained.slice(0, played.length));
});
