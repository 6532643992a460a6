import { narrate, resumeMatch, startMatch, startSimulation, z } from "turnlog";
import { given } from "turnlog/check";
import { Ref } from "turnlog/kit";
import { formatRecord, openTimeline, verify } from "turnlog/record";
import { describe, expect, test } from "vitest";
import { toy } from "./support/toy.ts";

const go = { type: "go" };
const typesOf = (step) => step.events.map(({ type }) => type);

/** `go` runs an effect that can ask `say` or `vote`, and queue `jot`. Seats in `mute` have no answer. */
function queueing(effect, { mute = [], onSay = () => {}, ...members } = {}) {
  return toy((g, note) => {
    const asking = {
      fields: { word: z.string() },
      options: (_, seat) => ({ word: mute.includes(seat) ? [] : ["a", "b"] }),
    };
    const parts = {
      go: g.command("go", { effect: (ctx) => effect(ctx, parts, note) }),
      quit: g.command("quit", { anytime: true, effect: ({ end }) => end({ winners: [] }) }),
      jot: g.task("jot", { args: { text: z.string() }, effect: (ctx, { text }) => note(ctx, `${ctx.player}:${text}`) }),
      say: g.decision("say", {
        ...asking,
        effect(ctx, { word }) {
          note(ctx, `${ctx.player} says ${word}`);
          onSay(ctx, parts);
        },
      }),
      vote: g.simultaneous("vote", {
        ...asking,
        effect: (ctx, votes) => note(ctx, `votes ${votes.map(({ player, word }) => player + word)}`),
      }),
    };
    return parts;
  }, members);
}

test("queued work runs in the order written, and what an answer queues comes before the next seat", () => {
  const game = queueing(
    (ctx, { say, jot }) => {
      ctx.later(jot, { text: "first" });
      ctx.ask(say, [2, 1]);
      ctx.later(jot, { text: "last" });
    },
    { onSay: (ctx, { jot }) => ctx.later(jot, { text: "echo" }) },
  );
  given(game)
    .when(go)
    .when({ type: "say", word: "a" }, 1)
    .thenRefused("not-your-turn")
    .when(go, 2)
    .thenRefused("answer-first")
    .when({ type: "say", word: "a" }, 2)
    .when({ type: "say", word: "b" }, 1)
    .thenState({ notes: ["0:first", "2 says a", "2:echo", "1 says b", "1:echo", "0:last"], flow: { pending: [] } })
    .when({ type: "say", word: "a" })
    .thenRefused("not-asked");
});

test("a simultaneous effect gets the answers in turn order from the seat that asked", () => {
  const game = queueing((ctx, { vote }) => ctx.ask(vote, ctx.around()), { begin: (ctx) => ctx.nextTurn(1) });
  const scenario = given(game).when(go).when({ type: "vote", word: "a" }, 0);
  expect(scenario.match.active).toEqual([1, 2]);
  scenario
    .when({ type: "vote", word: "b" }, 2)
    .when({ type: "vote", word: "a" }, 1)
    .thenState({ notes: ["votes 1a,2b,0a"] });
});

test("a seat with no answer is skipped, even if that is every seat", () => {
  const asking = (name, mute) => given(queueing((ctx, parts) => ctx.ask(parts[name], [0, 1]), { mute })).when(go);
  expect(asking("say", [0]).match.active).toEqual([1]);
  expect(asking("vote", [1]).match.active).toEqual([0]);
  asking("say", [0, 1]).thenState({ notes: [], flow: { pending: [] } });
  asking("vote", [0, 1]).thenState({ notes: ["votes "] });
});

test("work that finishes within a step leaves no trace, and the rest is one last event", () => {
  const jotting = queueing((ctx, { jot }) => ctx.later(jot, { text: "x" }));
  expect(typesOf(startMatch(jotting).play(0, go).step)).toEqual(["noted"]);
  const asking = queueing((ctx, { jot, say }) => [ctx.later(jot, { text: "x" }), ctx.ask(say, 1), ctx.ask(say, 2)]);
  const match = startMatch(asking);
  const { step } = match.play(0, go);
  expect(typesOf(step)).toEqual(["noted", "flow.pending"]);
  expect(narrate(asking, match.stateAt(0), step).events).toEqual([{ index: 0, text: "Noted 0:x." }]);
});

test("an anytime command is taken while a question is open, and the end drops the question", () => {
  given(queueing((ctx, { say }) => ctx.ask(say, 1)))
    .when(go)
    .when({ type: "quit" }, 2)
    .thenState({ flow: { pending: [], outcome: { winners: [] } } });
});

test("a command belongs to its phases, and a new turn keeps the phase", () => {
  const game = toy(
    (g) => ({
      go: g.command("go", { phase: "day", effect: (ctx) => [ctx.setPhase("night"), ctx.nextTurn()] }),
      rest: g.command("rest", { phase: ["dusk", "night"], effect: (ctx) => ctx.setPhase("day") }),
    }),
    { phases: ["day", "dusk", "night"] },
  );
  const scenario = given(game).when({ type: "rest" }).thenRefused("wrong-phase", "dusk or night").when(go);
  scenario.thenState({ flow: { seat: 1, turn: 2, phase: "night" } });
  expect(scenario.match.legal(1)).toEqual([{ type: "rest" }]);
});

test.each([
  ["emits after asking", (ctx, { say }, note) => [ctx.ask(say, 1), note(ctx, "late")], "Emit it first, or from a task"],
  [
    "asks a seat that is not there",
    (ctx, { say }) => ctx.ask(say, [3]),
    '"say" is asked of seat 3, but the seats are 0 to 2',
  ],
  ["gives the turn to nobody", (ctx) => ctx.nextTurn(-1), "The turn is given to seat -1"],
  ["asks a task", (ctx, { jot }) => ctx.ask(jot, 0), "ctx.ask takes a decision"],
  ["emits a plain object", (ctx) => ctx.emit({ type: "noted" }), "what g.event(…) returned"],
  ["enters an unknown phase", (ctx) => ctx.setPhase("night"), 'Add "night" to rules({ phases })'],
])("an effect that %s is told so", (_, effect, message) => {
  expect(() => startMatch(queueing(effect)).play(0, go)).toThrow(message);
});

test("a task that queues itself for ever is named", () => {
  const game = toy((g) => {
    const again = g.task("again", { effect: (ctx) => ctx.later(again) });
    return { again, go: g.command("go", { effect: (ctx) => ctx.later(again) }) };
  });
  expect(() => startMatch(game).play(0, go)).toThrow('"again" is queued again and again');
});

describe("a record that ends with a decision pending, whose name and arguments have since changed", () => {
  function version(name, arg, members) {
    let question;
    const ask = (ctx) => ctx.ask(question, [1, 2], { [arg]: 7 });
    const define = (g, note) => {
      question = g.decision(name, { args: { [arg]: z.int() }, effect: (ctx, _, args) => note(ctx, `${args[arg]}`) });
      return { question, go: g.command("go", { effect: ask }) };
    };
    return toy(define, { ...members, begin: ask });
  }
  const old = startMatch(version("pay", "sum", {}), { seed: "1" });
  for (const [seat, type] of [
    [1, "pay"],
    [2, "pay"],
    [0, "go"],
    [1, "pay"],
  ])
    old.play(seat, { type });
  const open = (game) => openTimeline(game, { file: "old", content: formatRecord(old) });

  test("is lifted by upgrade.frame, verifies, and plays on", () => {
    const upgrade = {
      frame: (stored) => ({ ...stored, name: "settle", args: { debt: stored.args.sum } }),
      command: (stored) => (stored.type === "pay" ? { type: "settle" } : stored),
    };
    const game = version("settle", "debt", { rulesVersion: 2, upgrade });
    expect(verify(open(game)).differences).toEqual([]);
    for (const match of [open(game).matchAt(), resumeMatch(game, old.history)]) {
      expect(match.play(2, { type: "settle" }).ok).toBe(true);
      expect(match.state.notes).toEqual(["7", "7", "7", "7"]);
    }
  });

  test("is refused without one", () => {
    expect(() => open(version("settle", "debt", { rulesVersion: 2 }))).toThrow("upgrade");
  });
});

test.each([
  ["a number", z.int()],
  ["a piece", Ref],
])("reduce never gets a field for %s that was left out, in a match or a simulation", (_, schema) => {
  const game = toy((g) => {
    const reduce = (state, event) => void state.notes.push(Object.keys(event).join());
    const changed = g.event("changed", { fields: { aim: schema.optional() }, reduce });
    return { changed, go: g.command("go", { effect: (ctx) => ctx.emit(changed, {}) }) };
  });
  const [match, unwatched, watched] = [startMatch(game), startSimulation(game), startSimulation(game)];
  match.play(0, { type: "go" });
  unwatched.apply(0, { type: "go" });
  watched.play(0, { type: "go" });
  expect([match, unwatched, watched].map(({ state }) => state.notes)).toEqual([["type"], ["type"], ["type"]]);
});
