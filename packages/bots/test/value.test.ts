import { toy } from "@turnlog/fixtures/toy";
import fc from "fast-check";
import { InputError, startMatch } from "turnlog";
import { playMatch, policyBot, randomBot, runArena, train } from "turnlog/bots";
import { connectFour, ticTacToe } from "turnlog/games";
import { describe, expect, test } from "vitest";
import { DAMAGE, damaged } from "./support/damage.ts";
import { gemHunt } from "./support/gem-hunt.ts";

const trained = async (game, games, setup) => (await train(game, { games, seed: "1", setup })).policy;
const inferredOf = async (game, setup) => (await train(game, { games: 1, seed: "1", setup })).inferred.join("\n");
const tiny = { size: 4, gems: 2, goblins: 1, turns: 4 };

/** Two seats move along a row. `members` say how the state holds that. */
const race = (members) =>
  toy({
    players: () => 2,
    active: ({ turn }) => [turn % 2],
    legal: () => [0, 1].map((steps) => ({ type: "run", steps })),
    resolve: ({ emit, player }, { steps }) => emit({ type: "ran", player, steps }),
    outcome: ({ turn }) => (turn === 8 ? { winners: [] } : undefined),
    start: () => ({ turn: 0, runners: [0, 1].map((y) => ({ spot: { x: 0, y } })) }),
    reduce(state, { player, steps }) {
      state.runners[player].spot.x += steps;
      state.turn++;
    },
    scene: ({ runners }) => ({
      grid: { width: 5, height: 2, cells: runners.map(({ spot }) => ({ ...spot, text: "R" })) },
    }),
    ...members,
  });

describe("train says what it inferred", () => {
  test("of the kit's pieces, and of a list of cells", async () => {
    expect(await inferredOf(gemHunt(tiny))).toMatch(
      /4 × 4 squares.*units holds pieces: place in at; seat in owner; 2 kinds in kind; health in life.*gems holds pieces: given by their cells; no owner.*end a turn: step/s,
    );
  });

  test("of a board", async () => {
    expect(await inferredOf(ticTacToe)).toContain("cells is a board, whose cells hold seats.");
  });

  test("of a game with no scene", async () => {
    expect(await inferredOf({ ...ticTacToe, scene: undefined })).toMatch(/3 × 3 squares.*cells is a board/s);
    const start = () => ({ turn: 0, runners: [0, 2].map((y) => ({ x: 0, y })) });
    const reduce = (state, { player, steps }) =>
      void Object.assign(state.runners[player], { x: steps * (++state.turn % 4) });
    expect(await inferredOf(race({ start, reduce, scene: undefined }))).toMatch(/4 × 3 squares.*place in x and y/s);
  });

  test("of pieces that are kept by name", async () => {
    const start = () => ({
      turn: 0,
      runners: Object.fromEntries([0, 1, 2].map((id) => [id, { side: id % 2, spot: { x: 0, y: id % 2 } }])),
    });
    expect(await inferredOf(race({ start, scene: () => ({ grid: { width: 5, height: 2, cells: [] } }) }))).toContain(
      "runners holds pieces: place in spot.x and spot.y; seat in side.",
    );
  });

  test("of a piece for each seat", async () => {
    expect(await inferredOf(race())).toMatch(/place in spot\.x and spot\.y; one for each seat.*time by turn/s);
  });

  test("of a flag, which tells kinds apart where no text does", async () => {
    const start = () => ({ turn: 0, runners: [0, 1].map((y) => ({ spot: { x: 0, y }, isLoaded: false })) });
    const game = race({ start });
    const { policy, inferred } = await train(game, { games: 1, seed: "1" });
    expect(inferred.join()).toContain("2 kinds in isLoaded");
    const bot = policyBot(game, JSON.parse(JSON.stringify(policy)));
    expect(await playMatch(startMatch(game, { seed: "1" }), [bot, randomBot])).toMatchObject({ end: "finished" });
  });

  test.each([
    ["has no grid", race({ scene: undefined })],
    ['has no "imagine"', race({ view: (state) => state })],
    ["move at the same time", race({ active: () => [0, 1] })],
    [
      "no field of the state itself",
      race({
        start: () => ({ turn: 0 }),
        reduce: (state) => void state.turn++,
        scene: () => ({ grid: { width: 2, height: 2, cells: [] } }),
      }),
    ],
    [
      "no piece has the seat as its owner",
      race({ players: () => 1, active: () => [0], outcome: ({ turn }) => (turn === 4 ? { winners: [] } : undefined) }),
    ],
  ])("and why it learns no value: %s", async (reason, game) => {
    const { policy, inferred } = await train(game, { games: 1 });
    expect([policy.kind, inferred[0]]).toEqual(["learned", expect.stringContaining(reason)]);
  });
});

test("a value learns a board game", async () => {
  const bots = { value: policyBot(ticTacToe, await trained(ticTacToe, 1000)), random: randomBot };
  const [{ wins }] = (await runArena(ticTacToe, { bots, games: 30, seed: "1" })).bots;
  expect(wins).toBeGreaterThan(22);
});

test("a value learns a solo game that has no turns", async () => {
  // Of nine cells, it marks three, and scores those on the left.
  const game = toy({
    start: () => ({ board: Array(9).fill(0) }),
    legal: ({ board }) => board.flatMap((mark, cell) => (mark ? [] : [{ type: "mark", cell }])),
    resolve: ({ emit }, { cell }) => emit({ type: "marked", cell }),
    reduce: ({ board }, { cell }) => void board[cell]++,
    outcome: ({ board }) =>
      board.filter(Boolean).length < 3 ? undefined : { winners: [], scores: [board[0] + board[3] + board[6]] },
  });
  const match = startMatch(game, { seed: "1" });
  expect((await playMatch(match, [policyBot(game, await trained(game, 1500))])).outcome.scores).toEqual([3]);
  expect(match.steps[0].note.candidates.slice(0, 3).map(({ command }) => command.cell % 3)).toEqual([0, 0, 0]);
});

test("the search blocks a threat that its value does not see", async () => {
  const match = startMatch(connectFour, { seed: "1" });
  for (const [step, column] of [6, 0, 6, 1, 6].entries()) match.play(step % 2, { type: "drop", column });
  await playMatch(match, [undefined, policyBot(connectFour, await trained(connectFour, 1))]);
  expect(match.steps[5].command.column).toBe(6);
});

test("the same seed and number of games give the same value", async () => {
  const game = gemHunt(tiny);
  const policy = await trained(game, 60);
  expect(policy.weights.some((weight) => weight !== 0)).toBe(true);
  expect(JSON.parse(JSON.stringify(policy))).toEqual(await trained(game, 60));
});

test("it warns if no game was won", async () => {
  const { warnings } = await train(gemHunt({ gems: 9, turns: 2 }), { games: 1, seed: "1" });
  expect(warnings.at(-1)).toBe(
    "No game had a winner or scores to learn from. Give it an easier setup, or give the game scores.",
  );
});

test("a value refuses other sides, another map, and a state without its pieces", async () => {
  const policy = await trained(race(), 1);
  const play = (game) => playMatch(startMatch(game), Array(2).fill(policyBot(game, policy)));
  expect((await play(race())).end).toBe("finished");
  await expect(play(race({ teams: () => [[0, 1]] }))).rejects.toThrow("trained with the sides [[0],[1]]");
  await expect(play(race({ scene: () => ({ grid: { width: 9, height: 2, cells: [] } }) }))).rejects.toThrow(
    "trained on a map of 5 × 2 squares, and this match has 9 × 2 squares",
  );
  await expect(play(race({ start: () => ({ turn: 0 }) }))).rejects.toThrow('it reads "runners"');
  expect(() => policyBot(race({ rulesVersion: 2 }), policy)).toThrow("rulesVersion 1");
  expect(() => policyBot(race(), { ...policy, weights: policy.weights.slice(1) })).toThrow("it is damaged");
  expect(() => policyBot(race(), { ...policy, map: { ...policy.map, width: 1e6 } })).toThrow("at most 4096 cells");
});

test("a damaged value is refused, or plays legal commands", async () => {
  const policy = await trained(race(), 1);
  const holds = async (choices, value) => {
    try {
      const bot = policyBot(race(), damaged(policy, choices, value));
      expect((await playMatch(startMatch(race(), { seed: "1" }), [bot, randomBot], { maxSteps: 2 })).end).toBe(
        "stopped",
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  };
  await fc.assert(fc.asyncProperty(...DAMAGE, holds), { seed: 1, numRuns: 200 });
});

test("a value plays a game in which a piece appears only later", async () => {
  const game = race({
    reduce(state, { player, steps }) {
      state.runners[player].spot.x += steps;
      state.flag = { x: state.turn++ % 5, y: player };
    },
  });
  const bot = policyBot(game, await trained(game, 1));
  expect((await playMatch(startMatch(game), [bot, bot])).end).toBe("finished");
});

test("a piece of nobody's may have null for its seat", async () => {
  const start = () => ({ turn: 0, runners: [0, 1, null].map((side) => ({ side, spot: { x: 0, y: side ?? 0 } })) });
  expect(await inferredOf(race({ start }))).toContain("seat in side");
});

test("a board is learnt alike in rows and in columns", async () => {
  const weightsOf = async (isByColumn) => {
    const [lists, length] = isByColumn ? [5, 2] : [2, 5];
    const game = race({
      start: () => ({ turn: 0, board: Array.from({ length: lists }, () => Array(length).fill(null)) }),
      reduce(state, { player, steps }) {
        const x = state.turn++ >> 1;
        state.board[isByColumn ? x : steps][isByColumn ? steps : x] = player;
      },
      outcome: ({ turn }) => (turn === 8 ? { winners: [0] } : undefined),
      scene: () => ({ grid: { width: 5, height: 2, cells: [] } }),
    });
    return (await trained(game, 100)).weights;
  };
  const byRow = await weightsOf(false);
  expect(byRow.some((weight) => weight !== 0)).toBe(true);
  expect(await weightsOf(true)).toEqual(byRow);
});

test("a number that never changes is not taken for the clock", async () => {
  const limits = Object.fromEntries([3, 5, 7, 11, 13, 0.1].map((limit, index) => [`limit${index}`, limit]));
  const start = () => ({ ...race().start(), limits });
  expect(await inferredOf(race({ start }))).toContain("It tells the time by turn.");
});
