import pig from "@turnlog/fixtures/pig";
import { createRandom, defineGame, RuleError, resumeMatch, SetupError, startMatch, startSimulation } from "turnlog";
import { describe, expect, test } from "vitest";

const ROLL = { type: "roll" } as const;
const ENDLESS = { goal: 1_000_000 };

function playOn(match, steps, seed = "choices") {
  const random = createRandom(seed);
  for (let played = 0; played < steps && !match.outcome; played++) {
    const [player] = match.active;
    expect(match.play(player, random.pick(match.legal(player))).ok).toBe(true);
  }
  return match;
}

describe("a match", () => {
  test("turns a command into a frozen step and a new frozen state, and leaves the old ones valid", () => {
    const match = startMatch(pig, { seed: "42", names: ["Ana", "Bo"] });
    const { state, steps } = match;
    const face = createRandom("42").int(1, 6);
    const { step } = match.play(0, ROLL);
    expect(step).toMatchObject({ step: 1, player: 0, command: ROLL, draws: 1 });
    expect(step.events[0]).toMatchObject({ type: "rolled", face });
    expect([state.pot, steps.length, match.steps]).toEqual([0, 0, [step]]);
    expect([match.state.scores, match.steps, step, step.events[0], step.command].every(Object.isFrozen)).toBe(true);
  });

  test("ends with an outcome, no active seat and no legal command", () => {
    const match = playOn(startMatch(pig, { seed: "1", setup: { goal: 10 } }), 1000);
    expect(match.outcome.scores[match.outcome.winners[0]]).toBeGreaterThanOrEqual(10);
    expect([match.active, match.legal(0), match.legal(1)]).toEqual([[], [], []]);
  });

  test("refuses for the schema, then the end, then the turn, then the game's reasons", () => {
    const match = startMatch(pig, { seed: "1", setup: { goal: 10 } });
    expect(match.refusal(1, { type: "rol" })).toEqual({
      code: "invalid-command",
      message: 'Not a command of pig: type: "rol" is not known. Did you mean "roll"?',
    });
    expect(match.refusal(1, { type: "hold" }).code).toBe("not-your-turn");
    expect(match.refusal(7, ROLL).code).toBe("not-your-turn");
    expect(match.play(0, { type: "hold" }).refusal.code).toBe("empty-pot");
    expect([match.stepCount, match.draws]).toEqual([0, 0]);
    playOn(match, 1000);
    expect([match.refusal(1, null).code, match.refusal(1, ROLL).code]).toEqual(["invalid-command", "game-over"]);
  });

  test("gets 128 random bits when it has no seed", () => {
    expect(startMatch(pig).seed).toMatch(/^[0-9a-f]{32}$/);
    expect(startMatch(pig).seed).not.toBe(startMatch(pig).seed);
  });

  test("names the field of a bad setup", () => {
    expect(() => startMatch(pig, { setup: { goal: 0 } })).toThrow(SetupError);
    expect(() => startMatch(pig, { setup: { goal: 0 } })).toThrow(/goal: too small/);
    expect(() => startMatch(pig, { setup: { Goal: 5 } })).toThrow('Goal: no such field. Did you mean "goal"?');
  });

  test("undoes any number of steps, dice and all", () => {
    const match = playOn(startMatch(pig, { seed: "7", setup: ENDLESS }), 200);
    const { steps, state } = match;
    for (const step of steps.toReversed().slice(0, 150)) expect(match.undo()).toBe(step);
    expect(match.steps).toEqual(steps.slice(0, 50));
    for (const step of steps.slice(50)) match.play(step.player, step.command);
    expect([match.steps, match.state]).toEqual([steps, state]);
    expect(startMatch(pig).undo()).toBeUndefined();
  });

  test("forks with the same dice or new ones, and the original goes its own way", () => {
    const match = playOn(startMatch(pig, { seed: "7", setup: ENDLESS }), 70);
    const [same, other] = [match.fork(), match.fork({ seed: "8" })];
    for (const each of [same, other]) playOn(each, 30);
    expect(match.stepCount).toBe(70);
    expect(playOn(match, 30).steps).toEqual(same.steps);
    expect(other.steps).not.toEqual(same.steps);
    expect(other.history.segments.map(({ seed, steps }) => [seed, steps.length])).toEqual([
      ["7", 70],
      ["8", 30],
    ]);
    for (let count = 0; count < 31; count++) other.undo();
    expect([other.seed, other.stepCount, other.draws]).toEqual(["7", 69, match.steps[68].draws]);
  });

  test("resumes from its history as if it had never stopped", () => {
    const match = playOn(playOn(startMatch(pig, { seed: "7", setup: ENDLESS }), 70).fork({ seed: "8" }), 70);
    const resumed = resumeMatch(pig, JSON.parse(JSON.stringify(match.history)));
    expect(playOn(resumed, 20).history).toEqual(playOn(match, 20).history);
    for (let count = 0; count < 100; count++) expect(resumed.undo()).toEqual(match.undo());
    expect(resumed.state).toEqual(match.state);
  });

  test("tells subscribers of steps and undos until they leave", () => {
    const match = startMatch(pig);
    const heard = [];
    const leave = match.subscribe(({ type, step }) => heard.push([type, step.step, match.stepCount]));
    match.play(0, ROLL);
    match.undo();
    leave();
    match.play(0, ROLL);
    expect(heard).toEqual([
      ["played", 1, 1],
      ["undone", 1, 0],
    ]);
  });

  test("is left as it was by a rule that throws", () => {
    let broken = true;
    const game = defineGame({
      ...pig,
      resolve(context, command) {
        pig.resolve(context, command);
        if (broken) throw new Error("oops");
      },
    });
    const match = startMatch(game, { seed: "42" });
    expect(() => match.play(0, ROLL)).toThrow(RuleError);
    expect(() => match.play(0, ROLL)).toThrow('failed at step 1, on {"type":"roll"} from seat 0: oops');
    broken = false;
    expect(playOn(match, 9).history).toEqual(playOn(startMatch(pig, { seed: "42" }), 9).history);
  });

  test.each([
    ["no event", { resolve() {} }, "emitted no event"],
    ["an event outside its schema", { resolve: ({ emit }) => emit({ type: "rolled", face: 1 }) }, "pot: missing"],
    ["a reducer that returns a state", { reduce: (state) => ({ ...state }) }, "must change the state in place"],
    ["a refusal without a code", { refuse: () => "no" }, "not { code, message }"],
  ])("reports %s", (_, fault, message) => {
    expect(() => startMatch(defineGame({ ...pig, ...fault })).play(0, ROLL)).toThrow(message);
  });
});

describe("a simulation", () => {
  test("goes exactly as a match does", () => {
    const match = playOn(startMatch(pig, { seed: "3" }), 5000);
    const simulation = startSimulation(pig, { seed: "3" });
    for (const { player, command } of match.steps) simulation.apply(player, command);
    expect([simulation.state, simulation.outcome, simulation.active]).toEqual([match.state, match.outcome, []]);
  });

  test("clones with the same dice or with others, and never touches its match", () => {
    const match = playOn(startMatch(pig, { seed: "3", setup: ENDLESS }), 10);
    const rolled = (simulation) =>
      Array.from({ length: 20 }, () => {
        simulation.apply(simulation.active[0], ROLL);
        return simulation.state.pot;
      });
    const original = match.simulate();
    const [same, other] = [original.clone(), original.clone(createRandom("other"))];
    const pots = rolled(original);
    expect(rolled(same)).toEqual(pots);
    expect(rolled(other)).not.toEqual(pots);
    expect(pots.map(() => match.play(match.active[0], ROLL) && match.state.pot)).toEqual(pots);
  });
});
