import { defineGame, startMatch, z } from "turnlog";
import { formatRecord, openTimeline, verify } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { endlessPig, pig, playOn } from "./support/records.ts";
import { timelineOf } from "./support/timelines.ts";

const match = endlessPig(150);
const holds = match.steps.filter(({ command }) => command.type === "hold");
const under = (changes, played = match, ending = undefined) =>
  verify(timelineOf(played, defineGame({ ...pig, ...changes }), ending)).differences;
const onHold = (resolve) => ({
  resolve: (context, command) => (command.type === "hold" ? resolve(context, command) : pig.resolve(context, command)),
});
const atHolds = (fields) => holds.map(({ step }) => expect.objectContaining({ step, ...fields }));
const fail = () => {
  throw new Error("boom");
};

test("a record verifies under its own rules, through new seeds and when cut off", () => {
  const forked = playOn(playOn(match.fork({ seed: "a" }), 30).fork({ seed: "42" }), 30);
  expect(verify(timelineOf(forked))).toEqual({ ok: true, differences: [], inherited: [] });
  expect(verify(openTimeline(pig, { file: "cut", content: formatRecord(match).slice(0, 3000) })).ok).toBe(true);
});

test("an event that is gone, and one that is new, leave the others paired", () => {
  const withoutBank = onHold(({ emit, player }) => emit({ type: "turnPassed", to: 1 - player }));
  expect(under(withoutBank)).toEqual(atHolds({ kind: "missing-event", path: "events[0]", now: null }));
  const event = { type: "rolled", face: 0, pot: 0 };
  const withRoll = onHold((context, command) => {
    pig.resolve(
      { ...context, emit: (next) => [next.type === "banked" && context.emit(event), context.emit(next)] },
      command,
    );
  });
  expect(under(withRoll)).toEqual(atHolds({ kind: "extra-event", recorded: null, now: event }));
});

test("an extra draw is reported at its own step, and spoils no later roll", () => {
  const wasteful = onHold((context, command) => pig.resolve(context, command, context.random.float()));
  expect(under(wasteful)).toEqual(
    holds.map(({ step, draws }) => expect.objectContaining({ step, kind: "draws", recorded: draws, now: draws + 1 })),
  );
});

test("a rule that throws is reported with its stack, and the later steps are still decided", () => {
  const stack = expect.stringContaining("verify.test.ts");
  expect(under(onHold(fail))).toEqual(atHolds({ kind: "error", now: { error: "boom" }, stack }));
});

test("a rule that writes to the state is reported, and spoils no later step", () => {
  const meddling = onHold((context, command) => pig.resolve(context, command, context.state.goal++));
  expect(under(meddling)).toEqual(atHolds({ kind: "mutation", path: "state.goal", now: 1_000_001 }));
});

test("a changed start, setup or number of seats is reported at step 0", () => {
  expect(under({ start: (setup, random) => ({ ...pig.start(setup), pot: random.int(2, 2) }) })).toMatchObject([
    { step: 0, kind: "start", path: "state.pot", recorded: 0, now: 2 },
    { step: 0, kind: "draws", recorded: 0, now: 1 },
  ]);
  const schemas = { ...pig.schemas, setup: z.strictObject({ goal: z.int().max(500).default(100) }) };
  expect(under({ schemas })).toMatchObject([{ step: 0, kind: "setup", message: expect.stringContaining("goal") }]);
  expect(under({ players: () => 3 })).toMatchObject([{ step: 0, kind: "setup", recorded: 2, now: 3 }]);
  expect(under({ start: fail })).toMatchObject([{ step: 0, kind: "error" }]);
});

test("a changed reduce shows in the next hash", () => {
  const reduce = (state, event) => pig.reduce(Object.assign(state, { last: event.type }), event);
  expect(under({ reduce })).toMatchObject([{ step: 64, kind: "hash" }]);
  expect(under({ reduce, rulesVersion: 2 })[0].message).toMatch(/rulesVersion 1, .* rulesVersion 2/);
});

test("an edit that the rules would not notice shows in the hash", () => {
  const content = formatRecord(endlessPig(10)).replaceAll('"goal":1000000', '"goal":999999');
  expect(verify(openTimeline(pig, { file: "edited", content })).differences).toMatchObject([
    { step: 10, kind: "hash" },
  ]);
});

test("a changed outcome is reported, whichever way it goes", () => {
  const won = playOn(startMatch(pig, { seed: "1", setup: { goal: 10 } }), 500);
  const recorded = won.outcome;
  expect(under({ outcome: () => undefined }, won)).toMatchObject([{ kind: "outcome", recorded, now: null }]);
  const drawn = (state) => pig.outcome(state) && { winners: [] };
  expect(under({ outcome: drawn }, won)).toMatchObject([{ step: won.stepCount, recorded, now: { winners: [] } }]);
  const early = under({ outcome: ({ scores }) => (scores.some(Boolean) ? { winners: [0] } : undefined) });
  expect(early[0]).toMatchObject({ step: holds[0].step + 1, kind: "refusal", now: { code: "game-over" } });
  expect(early.at(-1)).toMatchObject({ kind: "outcome", recorded: null });
});

test("an invariant is reported where it breaks, and a step invariant at each step that breaks it", () => {
  const invariants = { "nobody scores": ({ scores }) => scores[0] + scores[1] === 0 };
  expect(under({ invariants })).toMatchObject([{ step: holds[0].step, path: 'invariants["nobody scores"]' }]);
  const stepInvariants = { still: ({ before, after, player }) => before.scores[player] === after.scores[player] };
  expect(under({ stepInvariants })).toEqual(atHolds({ kind: "invariant", path: "stepInvariants.still" }));
  expect(under({ invariants: { fail } })).toMatchObject([{ step: 0, kind: "error" }]);
});

describe("the command that ended a match", () => {
  const fresh = endlessPig(0);
  const crash = { end: "error", reason: "boom", player: 0, command: { type: "roll" } };
  const forfeit = {
    end: "forfeit",
    reason: "refused",
    player: 0,
    command: { type: "hold" },
    outcome: { winners: [1] },
  };

  test("is a finding while it throws, and when it no longer does", () => {
    expect(under({ resolve: fail }, fresh, crash)).toMatchObject([{ kind: "error", path: "end" }]);
    expect(under({}, fresh, crash)).toMatchObject([{ kind: "failed-command", now: { events: expect.any(Array) } }]);
    const refuse = () => ({ code: "no", message: "No." });
    expect(under({ refuse }, fresh, crash)).toMatchObject([{ kind: "failed-command", now: { code: "no" } }]);
  });

  test("is no finding while it is still refused", () => {
    expect(under({}, fresh, forfeit)).toEqual([]);
    expect(under({ refuse: () => undefined }, fresh, forfeit)).toMatchObject([{ kind: "failed-command" }]);
  });

  test("may be none, if it was legal that threw", () => {
    expect(under({ legal: fail }, fresh, { end: "error", reason: "boom" })).toMatchObject([{ kind: "error" }]);
  });
});

test("stateOnly passes over changed events, and reports the steps whose state differs", () => {
  const afterRolling = (extra) =>
    onHold((context, command) => {
      context.emit({ type: "rolled", face: 0, pot: context.state.pot + extra });
      pig.resolve(context, command);
    });
  const differences = (extra) =>
    verify(timelineOf(match, defineGame({ ...pig, ...afterRolling(extra) })), { stateOnly: true }).differences;
  expect(under(afterRolling(0))).toEqual(atHolds({ kind: "extra-event" }));
  expect(differences(0)).toEqual([]);
  expect(differences(1)).toEqual(atHolds({ kind: "state", path: expect.stringMatching(/^state\.scores\[[01]\]$/) }));
});

test("a rule that emits without end is reported once, after few events", () => {
  let emitted = 0;
  const resolve = ({ emit }) => {
    for (; ; emitted++) emit(match.step(1).events[0]);
  };
  expect(under({ resolve })).toMatchObject([
    { step: 1, kind: "error", message: expect.stringContaining("never ends") },
  ]);
  expect(emitted).toBe(20_000);
});

describe("a rule that loops and emits nothing", () => {
  const spin = () => {
    for (;;);
  };
  const hurriedly = (changes, played = match, ending = undefined) =>
    verify(timelineOf(played, defineGame({ ...pig, ...changes }), ending), { stepTimeoutMs: 300 }).differences;
  const hang = { kind: "error", message: expect.stringContaining("did not return within 300 ms") };

  test("is stopped, and reported once at its step", () => {
    expect(hurriedly(onHold(spin))).toMatchObject([{ ...hang, step: holds[0].step, recorded: { type: "hold" } }]);
  });

  test("may be start, or run on the closing line's command", () => {
    expect(hurriedly({ start: spin })).toMatchObject([{ ...hang, step: 0, path: "state" }]);
    const crash = { end: "error", player: 0, command: { type: "roll" } };
    expect(hurriedly({ resolve: spin }, endlessPig(0), crash)).toMatchObject([{ ...hang, step: 0, path: "end" }]);
  });

  test("is not suspected of a step that outlasts the timeout only once", () => {
    let calls = 0;
    const stalling = onHold((context, command) => (++calls === 3 ? spin() : pig.resolve(context, command)));
    expect(hurriedly(stalling)).toEqual([]);
    expect(calls).toBeGreaterThan(holds.length);
  });
});
