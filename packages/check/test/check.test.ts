import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pig from "@turnlog/fixtures/pig";
import { z } from "turnlog";
import { checkGame } from "turnlog/check";
import { connectFour, ticTacToe } from "turnlog/games";
import { openTimeline, verify } from "turnlog/record";
import { describe, expect, onTestFinished, test } from "vitest";
import { LAWS } from "../src/laws/laws.ts";
import { emitting, reducing, resolving } from "./plant.ts";

const errorOf = (game, options) =>
  checkGame(game, { seed: "1", bail: true, ...options }).then(
    () => expect.fail("It passed."),
    (error) => error,
  );
const failureOf = async (game, options) => (await errorOf(game, options)).failure;
const timelineOf = (game, { record }) => openTimeline(game, { file: "failure.jsonl", content: record });
const fail = (message) => {
  throw new Error(message);
};
const spin = () => {
  for (;;);
};
const threeInColumnSix = {
  ...connectFour,
  invariants: { "column 6 stays low": ({ board }) => board[3 * 7 + 6] === -1 },
};

describe("shrinking", () => {
  test("a bug that needs 3 moves is reported in 3, whatever the seed", async () => {
    const failures = [];
    for (const seed of "abcdef") failures.push(await failureOf(threeInColumnSix, { seed }));
    expect(failures.map(({ steps }) => steps)).toEqual([3, 3, 3, 3, 3, 3]);
    expect(Math.max(...failures.map(({ originalSteps }) => originalSteps))).toBeGreaterThan(15);
  });

  test("a generated setup shrinks too", async () => {
    const setups = (fc) => fc.record({ goal: fc.integer({ min: 1, max: 500 }) });
    const failure = await failureOf({ ...pig, setups, invariants: { "the goal is small": ({ goal }) => goal < 37 } });
    expect(failure).toMatchObject({ setup: { goal: 37 }, steps: 0 });
  });

  test("the error tells the law, the steps, the change, the record and how to find it again", async () => {
    const folder = mkdtempSync(join(tmpdir(), "turnlog-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const output = join(folder, "failure.jsonl");
    const { message, failure, report } = await errorOf(threeInColumnSix, { output });
    for (const part of [
      "column 6 stays low",
      LAWS.invariant,
      `3. ${failure.story[2].seat}`,
      "board[27]: -1 → 0",
      output,
    ]) {
      expect(message).toContain(part);
    }
    expect(readFileSync(output, "utf8")).toBe(failure.record);
    expect(message).toContain(JSON.stringify(report.reproduce));
    const again = await errorOf(threeInColumnSix, report.reproduce);
    expect(again.failure).toEqual(failure);
    expect(again.report.runs).toBe(1);
  });
});

describe("a rule that throws", () => {
  const throwing = resolving(ticTacToe, ({ state }) => state.cells[0] === 1 && fail("O may not have the corner"));

  test("closes the record with its command, which verify tries again", async () => {
    const failure = await failureOf(throwing);
    const attempt = { player: 1, command: { type: "mark", cell: 0 } };
    expect(failure).toMatchObject({
      law: "no-throw",
      steps: 1,
      attempt,
      stack: expect.stringContaining("check.test.ts"),
    });
    expect(timelineOf(throwing, failure).record.ending).toMatchObject({ end: "error", ...attempt });
    expect(verify(timelineOf(throwing, failure)).ok).toBe(false);
  });

  test.for(["active", "legal", "outcome", "view", "evaluate"])(
    "is named, and has a record, when it is %s",
    async (rule) => {
      const sound = { view: (state) => state, evaluate: () => 0, ...ticTacToe }[rule];
      const game = {
        ...ticTacToe,
        [rule]: (state, seat) => (state.cells[4] === null ? sound(state, seat) : fail("boom")),
      };
      const failure = await failureOf(game);
      expect(failure).toMatchObject({ law: "no-throw", message: `${rule} threw: boom` });
      expect(failure.steps + Number(failure.attempt !== undefined)).toBe(1);
      expect(timelineOf(game, failure).length).toBe(failure.steps);
    },
  );

  test("has no record when it is start", async () => {
    const failure = await failureOf({ ...pig, start: () => fail("boom") });
    expect(failure).toMatchObject({ law: "no-throw", message: "start threw: boom", steps: 0 });
    expect(failure.record).toBeUndefined();
  });
});

describe("a rule that never returns", () => {
  test("is stopped, and named by seed and step, in a record that does not try it again", async () => {
    const looping = resolving(ticTacToe, ({ state }) => state.cells[0] === 1 && spin());
    const { message, failure } = await errorOf(looping, { stepTimeoutMs: 300 });
    expect(failure).toMatchObject({ law: "no-hang", steps: 1 });
    expect(message).toContain("At step 2: resolve did not return within 300 ms.");
    expect(message).toContain(`seed ${failure.seed}`);
    expect(timelineOf(looping, failure).record.ending.command).toBeUndefined();
  });

  test("is stopped before it fills the memory, if it emits", async () => {
    const chatty = resolving(pig, ({ emit }) => {
      for (;;) emit({ type: "turnPassed", to: 0 });
    });
    expect(await failureOf(chatty)).toMatchObject({ law: "no-hang", steps: 0 });
  });

  test("is not suspected of an inspection that only outlasts one step's time", async () => {
    let slowViews = 2;
    const view = (state) => {
      if (slowViews-- > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
      return state;
    };
    const options = { seed: "1", runs: 1, bots: false, stepTimeoutMs: 1000 };
    expect(await checkGame({ ...ticTacToe, view }, options)).toMatchObject({ ok: true });
  });

  test("leaves Math.random and the clock as they were", async () => {
    const globals = () => [Math.random, Date, Date.now, performance.now];
    const before = globals();
    expect(await failureOf({ ...pig, legal: spin }, { stepTimeoutMs: 100 })).toMatchObject({
      law: "no-hang",
      steps: 0,
    });
    expect(globals()).toEqual(before);
  });
});

describe("rules that are not deterministic", () => {
  test("are blamed for that, and not for what it makes them break", async () => {
    const game = reducing(pig, "banked", (state) => Object.assign(state, { id: Math.random() }));
    const failure = await failureOf(game);
    expect(failure).toMatchObject({
      law: "determinism",
      steps: 2,
      message: expect.stringContaining("reduce calls Math.random"),
    });
    expect(timelineOf(game, failure).length).toBe(2);
  });

  test("show even if start resets the module's variable", async () => {
    let rolls = 0;
    const counting = emitting(pig, "rolled", (event) => ({ ...event, rolls: ++rolls }));
    const start = (setup) => {
      rolls = 0;
      return pig.start(setup);
    };
    expect(await failureOf({ ...counting, start })).toMatchObject({ law: "determinism", steps: 1 });
  });

  test("show even if they slip only once", async () => {
    let slips = 1;
    const failure = await failureOf(
      emitting(pig, "banked", (event) => ({ ...event, score: event.score + Math.max(0, slips--) })),
    );
    expect(failure.law).toBe("determinism");
    expect(failure.story.at(-1).command).toBe("hold");
  });
});

describe("coverage", () => {
  test("counts commands, events and refusals, and names the events that never occurred", async () => {
    const event = z.union([ticTacToe.schemas.event, z.object({ type: z.literal("unicornSeen") })]);
    const game = { ...ticTacToe, schemas: { ...ticTacToe.schemas, event } };
    const { steps, coverage } = await checkGame(game, { seed: "1", runs: 40 });
    expect(coverage).toMatchObject({
      commands: { mark: steps },
      events: { marked: steps, unicornSeen: 0 },
      neverEmitted: ["unicornSeen"],
      depth: { min: 5, max: 9 },
      finished: 40,
      cut: 0,
    });
    expect(Object.keys(coverage.refusals).sort()).toEqual([
      "cell-taken",
      "game-over",
      "invalid-command",
      "not-your-turn",
    ]);
  });

  test("a game that never ends is cut at the cap, and the pass says so", async () => {
    const report = await checkGame({ ...pig, outcome: () => undefined }, { seed: "1", runs: 3, maxSteps: 50 });
    expect(report).toMatchObject({ ok: true, steps: 150, coverage: { finished: 0, cut: 3 } });
    expect(report.warnings).toEqual([expect.stringContaining("No run reached the end of a game")]);
  });

  test.for([
    ["throws", () => fail("no idea"), "threw: no idea"],
    ["is refused", () => ({ type: "mark", cell: 0 }), "which was refused"],
    ["loops", spin, "went on without bots"],
    ["never answers", () => new Promise(() => {}), "went on without bots"],
  ])("a bot that %s is a warning, not a broken law", async ([, choose, warning]) => {
    const game = { ...ticTacToe, bots: { faulty: () => choose } };
    const report = await checkGame(game, { seed: "1", runs: 20, stepTimeoutMs: 300 });
    expect(report).toMatchObject({ ok: true, runs: 20, warnings: [expect.stringContaining(warning)] });
  });
});

test("bad options and setups are errors that name the cause", async () => {
  await expect(checkGame(pig, { runs: 0 })).rejects.toThrow("runs takes a whole number from 1");
  await expect(checkGame(pig, { setup: { goal: 0 } })).rejects.toThrow("Bad setup: goal");
  await expect(checkGame({ ...pig, setups: [{ goal: 5 }, { gaol: 5 }] })).rejects.toThrow("setups[1] of pig");
  await expect(checkGame({ ...pig, setups: () => [{}] })).rejects.toThrow("must return an arbitrary");
  const setup = z.object({ key: z.string().refine((key) => key === "open sesame") });
  await expect(checkGame({ ...pig, schemas: { ...pig.schemas, setup } })).rejects.toThrow("List some under `setups`");
});

test("the manual gives every law with its explanation", () => {
  const manual = readFileSync(new URL("../../../docs/reference/checking.md", import.meta.url), "utf8");
  for (const [name, explanation] of Object.entries(LAWS)) {
    expect(manual.split("\n").findLast((line) => line.includes(explanation))).toContain(`\`${name}`);
  }
});
