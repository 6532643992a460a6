import pig from "@turnlog/fixtures/pig";
import { race } from "@turnlog/fixtures/sound-games";
import { z } from "turnlog";
import { checkGame } from "turnlog/check";
import { ticTacToe } from "turnlog/games";
import { openTimeline } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { emitting, reducing, resolving } from "./plant.ts";

const reportOn = (game, options) =>
  checkGame(game, { seed: "1", runs: 20, shrinkTimeMs: 100, ...options }).catch(
    (error) => error.report ?? Promise.reject(error),
  );
const lawsOf = ({ failures }) => failures.map(({ law }) => law).sort();
const fail = (message) => {
  throw new Error(message);
};
/** No match gets past 6, so none reaches its end. */
const locking = race({ legal: ({ total }) => (total >= 6 ? [] : race().legal()) });

describe("a fault that every match meets early does not hide a soft lock:", () => {
  const command = z.strictObject({ type: z.literal("add"), amount: z.int().min(1).max(3) });
  test.for([
    ["Math.random in resolve", "determinism", emitting(locking, "added", (event) => ({ ...event, id: Math.random() }))],
    [
      "Math.random in reduce",
      "determinism",
      reducing(locking, "added", (state) => Object.assign(state, { id: Math.random() })),
    ],
    [
      "an invariant",
      "invariant: nothing is added",
      { ...locking, invariants: { "nothing is added": ({ total }) => total === 0 } },
    ],
    [
      "a write outside reduce",
      "state-from-events",
      resolving(locking, ({ state }) => Object.assign(state, { note: 1 })),
    ],
    [
      "a throw in resolve",
      "no-throw",
      resolving(locking, ({ state }, { amount }) => amount === 2 && fail(`Not at ${state.total}.`)),
    ],
    [
      "a NaN",
      "plain-json",
      reducing(locking, "added", (state) => state.total % 2 && Object.assign(state, { mean: NaN })),
    ],
    [
      "a throw in refuse",
      "no-throw",
      {
        ...locking,
        schemas: { ...locking.schemas, command },
        refuse: (_, { amount }) => (amount > 2 ? fail("Too much.") : undefined),
      },
    ],
    [
      "a refusal",
      "listed-accepted",
      { ...locking, refuse: (_, { amount }) => (amount > 1 ? { code: "no", message: "No." } : undefined) },
    ],
  ])("%s", async ([, law, game]) => {
    const report = await reportOn(game);
    expect(lawsOf(report)).toEqual(["can-act", law].sort());
    expect(report.failure).toBe(report.failures[0]);
    for (const { record, steps } of report.failures) {
      expect(steps).toBeLessThanOrEqual(6);
      expect(openTimeline(game, { file: "failure.jsonl", content: record }).length).toBe(steps);
    }
    expect(lawsOf(await reportOn(game, { allow: [law] }))).toEqual(["can-act"]);
  });
});

test("throws from different places are different faults, and bail stops at the first run with one", async () => {
  const game = resolving(ticTacToe, ({ state }, { cell }) => {
    if (cell === 4) fail(`The centre is closed to ${state.cells[4]}.`);
    if (cell === 8 && state.cells[0] === 1) fail("The corners clash.");
  });
  const { failures, runs } = await reportOn(game, { runs: 60, shrinkTimeMs: 600_000 });
  expect(failures.map(({ steps, attempt }) => [steps, attempt.command.cell]).sort()).toEqual([
    [0, 4],
    [2, 8],
  ]);
  expect(runs).toBe(60);
  expect((await reportOn(game, { runs: 60, bail: true })).runs).toBeLessThan(5);
});

describe("soft locks", () => {
  const lawsBrokenBy = async (game) => lawsOf(await reportOn(game, { runs: 40 }));
  const marked = (state, cell) => state.cells[cell] !== null;

  test("in different phases are different faults, however each is reached", async () => {
    const game = reducing(
      race({ legal: ({ phase }) => (phase ? [] : race().legal()) }),
      "added",
      (state) => [2, 7].includes(state.total) && Object.assign(state, { phase: state.total > 2 ? "late" : "early" }),
    );
    const { failures } = await reportOn(game, { runs: 40 });
    const phases = failures.map(({ law, changes }) => `${law} ${changes.find(({ path }) => path === "phase").after}`);
    expect(phases.sort()).toEqual(["can-act early", "can-act late"]);
  });

  test("without phases are different if legal reads other fields to find nothing", async () => {
    const legal = (state, seat) => {
      if (marked(state, 0) && marked(state, 1)) return [];
      return marked(state, 8) && state.turn === 0 ? [] : ticTacToe.legal(state, seat);
    };
    expect(await lawsBrokenBy({ ...ticTacToe, legal })).toEqual(["can-act", "can-act"]);
  });

  test("are one fault if only the position differs", async () => {
    const legal = (state, seat) => (marked(state, 0) || marked(state, 8) ? [] : ticTacToe.legal(state, seat));
    expect(await lawsBrokenBy({ ...ticTacToe, legal })).toEqual(["can-act"]);
  });
});

test("an allowed law passes and is reported, and a misspelt one is an error", async () => {
  const game = race({ invariants: { low: ({ total }) => total < 3 } });
  expect(await reportOn(game, { allow: ["invariant: low"] })).toMatchObject({
    ok: true,
    allowed: ["invariant: low"],
    advisories: [{ law: "invariant: low" }],
    coverage: { finished: 20 },
    warnings: [expect.stringContaining("Allowed, and broken: invariant: low")],
  });
  await expect(checkGame(game, { allow: ["secrecey"] })).rejects.toThrow('Did you mean "secrecy"?');
  await expect(checkGame(game, { allow: ["no-hang"] })).rejects.toThrow("stepTimeoutMs");
});

test("to allow determinism does not excuse an invariant that breaks only once", async () => {
  let slips = 1;
  const game = race({ invariants: { steady: ({ total }) => total < 3 || slips-- <= 0 } });
  expect(lawsOf(await reportOn(game, { allow: ["determinism"] }))).toEqual(["invariant: steady"]);
});

describe("shrinking ends early, with the best match so far,", () => {
  const late = { ...pig, outcome: () => undefined, invariants: { low: ({ scores }) => scores[0] < 400 } };

  test("when its time is up", async () => {
    const { failure, warnings } = await reportOn(late, { bail: true, shrinkTimeMs: 1 });
    expect(failure).toMatchObject({ law: "invariant: low", record: expect.any(String) });
    expect(warnings).toContainEqual(expect.stringContaining("The time for shrinking invariant: low ran out"));
  });

  test("on a signal", async () => {
    const stop = new AbortController();
    let starts = 0;
    function start(setup, random) {
      // The first run fails, so by now the match is being shrunk.
      if (++starts === 50) stop.abort();
      return pig.start(setup, random);
    }
    const { failure } = await reportOn(
      { ...late, start },
      { bail: true, shrinkTimeMs: 3_600_000, signal: stop.signal },
    );
    expect([stop.signal.aborted, failure.law]).toEqual([true, "invariant: low"]);
    expect(failure.steps).toBeLessThanOrEqual(failure.originalSteps);
  });
});

describe("a game without teams", () => {
  const ending = (players, winnersOf, members) =>
    race({
      players: () => players,
      outcome: ({ total, turn }) => (total >= 10 ? { winners: winnersOf(turn) } : undefined),
      ...members,
    });
  const [together, partners] = [(turn) => (turn ? [0, 1] : []), (turn) => [turn, turn + 2]];

  test.for([
    ["all win or lose together", ending(2, together), "cooperative, declare teams: () => [[0,1]]"],
    ["partners do", ending(4, partners), "a team, declare teams: () => [[0,2],[1,3]]"],
  ])("is told so if %s", async ([, game, advice]) => {
    expect(await reportOn(game)).toMatchObject({ ok: true, warnings: [expect.stringContaining(advice)] });
  });

  test.for([
    ["it declares them", ending(2, together, { teams: () => [[0, 1]] })],
    ["two seats never win", ending(4, (turn) => [turn])],
    ["some wins are shared", ending(3, (turn) => (turn ? [0, 1] : [1, 2]))],
  ])("is told nothing if %s", async ([, game]) => expect((await reportOn(game)).warnings).toEqual([]));
});
