import { readFileSync } from "node:fs";
import { defineGame, z } from "turnlog";
import { findSteps, forkRecord, openTimeline, recordMatch, verify, why } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { endlessPig, pig, playOn, scratchFile } from "./support/records.ts";
import { timelineOf } from "./support/timelines.ts";

const old = endlessPig(150);
const holds = old.steps.filter(({ command }) => command.type === "hold");
const statesOf = (timeline) => Array.from({ length: timeline.length + 1 }, (_, step) => timeline.stateAt(step));
const history = statesOf(timelineOf(old));

function forkOf(game, options) {
  const [original, file] = [scratchFile(), scratchFile()];
  recordMatch(old, original).close();
  const bytes = readFileSync(original);
  const recorder = forkRecord(openTimeline(game, original), file, options);
  playOn(recorder.match, 100);
  recorder.close();
  expect(readFileSync(original)).toEqual(bytes);
  return { file, match: recorder.match, timeline: openTimeline(game, file) };
}

describe("when a number changes", () => {
  const bonus = (event) => (event.type === "banked" ? { ...event, score: event.score + 5 } : event);
  const resolve = (context, command) =>
    pig.resolve({ ...context, emit: (event) => context.emit(bonus(event)) }, command);
  const generous = defineGame({ ...pig, rulesVersion: 2, resolve });

  test("an old record replays exactly as it happened", () => {
    const timeline = timelineOf(old, generous);
    expect(statesOf(timeline)).toEqual(history);
    expect(timeline.warnings).toEqual([]);
  });

  test("verify gives both values at just the steps that it touches", () => {
    expect(verify(timelineOf(old, generous)).differences).toMatchObject(
      holds.map(({ step, events: [{ score }] }) => ({
        step,
        path: "events[0].score",
        recorded: score,
        now: score + 5,
      })),
    );
  });

  test.each([undefined, "new dice"])("a fork goes on under the new rules, and verifies (seed: %s)", (seed) => {
    const { timeline } = forkOf(generous, { at: 100, seed });
    expect(statesOf(timeline).slice(0, 101)).toEqual(history.slice(0, 101));
    const withBonus = findSteps(timeline, "state.scores[player] == before.scores[player] + before.pot + 5");
    expect(withBonus).toEqual(findSteps(timeline, 'command.type == "hold" && step > 100'));
    expect(withBonus).not.toEqual([]);
    const { ok, inherited } = verify(timeline);
    expect(ok).toBe(true);
    expect(inherited.map(({ step }) => step)).toEqual(holds.map(({ step }) => step).filter((step) => step <= 100));
  });

  test("under yet newer rules, all of a fork's steps count again", () => {
    const { file } = forkOf(generous, { at: 100 });
    const { differences, inherited } = verify(openTimeline(defineGame({ ...generous, rulesVersion: 3 }), file));
    expect([differences[0].step, inherited]).toEqual([holds[0].step, []]);
  });
});

describe("when a move is forbidden", () => {
  const refusal = { code: "small-pot", message: "Hold at 6 or more." };
  const strict = defineGame({
    ...pig,
    rulesVersion: 2,
    legal: ({ pot }) => (pot < 6 ? [{ type: "roll" }] : [{ type: "roll" }, { type: "hold" }]),
    refuse: ({ pot }, { type }) => (type === "hold" && pot < 6 ? refusal : undefined),
  });
  const forbidden = holds.filter(({ step }) => history[step - 1].pot < 6);

  test("an old record still shows it, and verify names each use", () => {
    expect(statesOf(timelineOf(old, strict))).toEqual(history);
    expect(forbidden.length).toBeGreaterThan(1);
    expect(verify(timelineOf(old, strict)).differences).toMatchObject(
      forbidden.map(({ step }) => ({ step, kind: "refusal", recorded: { type: "hold" }, now: refusal })),
    );
  });

  test("a fork refuses it", () => {
    const [{ step, player, command }] = forbidden;
    const match = timelineOf(old, strict).matchAt(step - 1);
    expect(match.play(player, command)).toEqual({ ok: false, refusal });
    expect(verify(forkOf(strict).timeline).ok).toBe(true);
  });
});

describe("when shapes change", () => {
  const renamed = ({ pot, ...rest }) => (pot === undefined ? rest : { ...rest, stake: pot });
  const [, ...unchanged] = pig.schemas.event.options;
  const reshaped = {
    ...pig,
    rulesVersion: 2,
    schemas: {
      setup: z.strictObject({ target: z.int().default(100) }),
      command: z.strictObject({ type: z.enum(["roll", "bank"]) }),
      event: z.union([z.object({ type: z.literal("rolled"), face: z.int(), stake: z.int() }), ...unchanged]),
    },
    start: ({ target }) => renamed(pig.start({ goal: target })),
    legal: ({ stake }) => (stake > 0 ? [{ type: "roll" }, { type: "bank" }] : [{ type: "roll" }]),
    resolve({ state, emit, ...context }, command) {
      pig.resolve(
        { ...context, state: { ...state, pot: state.stake }, emit: (event) => emit(renamed(event)) },
        command,
      );
    },
    reduce(state, event) {
      if (event.type === "turnPassed") state.turn = event.to;
      else state.stake = event.stake ?? 0;
      if (event.type === "banked") state.scores[event.player] = event.score;
    },
  };
  const upgrade = {
    setup: ({ goal }) => ({ target: goal }),
    state: renamed,
    event: renamed,
    command: ({ type }) => ({ type: type === "hold" ? "bank" : type }),
  };
  const upgraded = defineGame({ ...reshaped, upgrade });

  test("without an upgrade, the message names both versions", () => {
    expect(() => timelineOf(old, defineGame(reshaped))).toThrow(/has rulesVersion 1, and pig here has rulesVersion 2/);
  });

  test("with one, an old record replays, verifies and is searched in the new shapes", () => {
    const timeline = timelineOf(old, upgraded);
    expect(statesOf(timeline)).toEqual(history.map(renamed));
    expect(verify(timeline)).toEqual({ ok: true, differences: [], inherited: [] });
    expect(findSteps(timeline, 'command.type == "bank"')).toEqual(holds.map(({ step }) => step));
  });

  test("a fork holds both shapes, and opens and verifies", () => {
    const { file, match, timeline } = forkOf(upgraded, { at: 70 });
    expect(readFileSync(file, "utf8")).toMatch(/"pot".*\{"rebase":70,"rulesVersion":2,.*"stake"/s);
    expect(timeline.stateAt(170)).toEqual(match.state);
    expect(verify(timeline)).toEqual({ ok: true, differences: [], inherited: [] });
    const stakes = why(timeline, "stake");
    expect(stakes.slice(1).map(({ before }) => before)).toEqual(stakes.slice(0, -1).map(({ after }) => after));
  });
});
