import { createRandom, narrate, simulateFrom, z } from "turnlog";
import { getPiece, lastSeen, newRef, pieces, Ref, rules } from "turnlog/kit";
import { describe, expect, test } from "vitest";
import { corridor, unit } from "./support/corridor.ts";

const [a, b, c] = [unit("a", 0, 0), unit("b", 1, 1), unit("c", 1, 9)];
const idsOf = (list) => list.map(({ id }) => id);
const walk =
  (piece, ...path) =>
  (ctx, { moved }) => {
    for (const to of path) ctx.emit(moved, { unit: piece, to });
  };

test("a view has the pieces in sight, by id, with their secrets hidden", () => {
  const { match } = corridor([c, b, a]);
  expect(match.view(0).units).toEqual([a, { ...b, ammo: null }]);
  expect([1, "public", "all"].map((viewer) => idsOf(match.view(viewer).units).join(""))).toEqual(["abc", "", "cba"]);
});

test("choices and ctx.known lack the pieces that their seat cannot see", () => {
  const got = new Set();
  const note = (state) => void got.add(idsOf(state.units).join(""));
  const define = (g) => ({
    aim: g.decision("aim", {
      fields: { at: z.int() },
      when: (s) => !note(s),
      options: (s) => note(s) ?? { at: [1] },
      refuse: note,
      effect: (ctx) => note(ctx.known) ?? ctx.nextTurn(),
    }),
  });
  const { game, match, acting } = corridor([a, b, c], { define });
  acting((ctx, { aim }) => ctx.ask(aim, 0));
  game.offers(match.view(0), 0);
  expect(match.play(0, match.legal(0)[0]).ok).toBe(true);
  expect([...got]).toEqual(["ab"]);
});

describe("a whole piece is cut down to its Ref", () => {
  const ref = { id: "b", owner: 1 };
  const aimed = z.object({ is: z.literal("unit"), unit: Ref });
  const placed = z.object({ id: z.string(), owner: z.int(), at: z.int() });
  const chain = z.object({ unit: Ref, next: z.lazy(() => chain).optional() });

  test.each([
    ["a record", z.record(z.string(), Ref), (piece) => ({ first: piece })],
    ["a union", z.union([z.int(), Ref]), (piece) => piece],
    ["a union whose other option would let it pass", z.union([placed, Ref]), (piece) => piece],
    [
      "a discriminated union",
      z.discriminatedUnion("is", [z.object({ is: z.literal("cell"), unit: z.int() }), aimed]),
      (piece) => ({ is: "unit", unit: piece }),
    ],
    ["the rest of a tuple", z.tuple([z.int()], Ref), (piece) => [1, piece]],
    ["a list that is read-only", z.array(Ref).readonly(), (piece) => [piece]],
    ["a schema that contains itself", chain, (piece) => ({ unit: piece, next: { unit: piece } })],
  ])("in %s", (_, what, holding) => {
    const define = (g) => ({ named: g.event("named", { fields: { what } }) });
    const { shown } = corridor([a, b], { define }).acting((ctx, { named }) => ctx.emit(named, { what: holding(b) }), 1);
    expect(shown(0)).toEqual([{ type: "named", what: holding(ref) }]);
  });

  test("but not a value that is just what another option declares", () => {
    const define = (g) => ({ named: g.event("named", { fields: { what: z.union([Ref, placed]) } }) });
    const what = { ...ref, at: 1 };
    const { shown } = corridor([a, b], { define }).acting((ctx, { named }) => ctx.emit(named, { what }), 1);
    expect(shown(0)).toEqual([{ type: "named", what }]);
  });
});

describe("an event is shown", () => {
  test("while its piece is in sight, between the sighting and the loss", () => {
    const { shown, told } = corridor([a, unit("b", 1, 3)]).acting(walk(b, 2, 1, -1, -2, -3), 1);
    expect(told(0)).toEqual(["flow.sighted b", "moved", "flow.lost b"]);
    expect(shown(0)).toEqual([
      { type: "flow.sighted", list: "units", piece: { ...b, ammo: null } },
      { type: "moved", unit: { id: "b", owner: 1 }, to: -1 },
      { type: "flow.lost", list: "units", piece: { ...b, at: -1, ammo: null } },
    ]);
    expect(told(1)).toEqual(["moved", "moved", "flow.sighted a", "moved", "moved", "flow.lost a", "moved"]);
    expect(told("public")).toEqual([]);
  });

  test("only to those whose view it changes", () => {
    const { told } = corridor([a, b]).acting((ctx, { loaded }) => ctx.emit(loaded, { unit: b, ammo: 3 }));
    expect([told(0), told(1)]).toEqual([[], ["loaded"]]);
  });

  test("with null for an unseen piece that may be absent, and a secret only to the owner of its piece", () => {
    const { shown } = corridor([a, c]).acting((ctx, { alarmed }) => ctx.emit(alarmed, { unit: c, ammo: 2 }));
    expect(shown(0)).toEqual([{ type: "alarmed", unit: null, ammo: null }]);
    expect(shown(1)).toEqual([{ type: "alarmed", unit: { id: "c", owner: 1 }, ammo: 2 }]);
  });

  test.for([
    ["a bare id", z.string(), "c"],
    ["a key", z.record(z.string(), z.int()), { c: 1 }],
    ["a pair of whole pieces", z.tuple([Ref, Ref]), [a, c]],
    ["a list of whole pieces", z.array(z.object({ of: Ref })), [{ of: a }, { of: c }]],
  ])("to nobody who cannot see a piece that it names by %s", ([, what, value]) => {
    const define = (g) => ({ said: g.event("said", { fields: { what }, reduce: (s) => void s.alarms++ }) });
    const { told } = corridor([a, b, c], { define }).acting((ctx, { said }) => ctx.emit(said, { what: value }));
    expect([told(0), told(1)]).toEqual([[], ["said"]]);
  });

  test("to nobody for whom it only brings a piece into sight, even if it names that by its cell", () => {
    const define = (g) => ({
      slid: g.event("slid", {
        fields: { from: z.int(), to: z.int() },
        reduce: (s, e) =>
          void Object.assign(
            s.units.find(({ at }) => at === e.from),
            { at: e.to },
          ),
      }),
    });
    const { told } = corridor([a, c], { define }).acting((ctx, { slid }) => ctx.emit(slid, { from: 9, to: 1 }), 1);
    expect([told(0), told(1)]).toEqual([["flow.sighted c"], ["slid", "flow.sighted a"]]);
  });

  test("to those who saw its piece leave play in that step", () => {
    const define = (g) => ({ mourned: g.event("mourned", { fields: { unit: Ref } }) });
    const { told } = corridor([a, b, c], { define }).acting((ctx, { hurt, mourned }) => {
      for (const unit of [b, b, c, c]) ctx.emit(hurt, { unit, by: null });
      for (const unit of [b, c]) ctx.emit(mourned, { unit });
    });
    expect(told(0)).toEqual(["hurt", "hurt", "mourned"]);
    expect(told(1).filter((type) => type === "mourned")).toHaveLength(2);
  });

  test.for([
    [[], [1]],
    [["rang.times"], [1]],
    [["rang.type"], [0, 1, "public"]],
    [["rang"], [0, 1, "public"]],
  ])("to its own seat alone if it has no reduce and no piece, unless reveals has it: %j", ([reveals, viewers]) => {
    const define = (g) => ({ rang: g.event("rang", { fields: { times: z.int() } }) });
    const { told } = corridor([a, c], { define, reveals }).acting((ctx, { rang }) => ctx.emit(rang, { times: 2 }), 1);
    expect([0, 1, "public"].filter((viewer) => told(viewer).length > 0)).toEqual(viewers);
  });

  test("to nobody without its witnesses, which an upgrade keeps", () => {
    const upgrade = { event: ({ type, unit, to }) => ({ type, unit, to }) };
    const { game, acting } = corridor([a, b], { upgrade });
    const [event] = acting(walk(a, 2)).events;
    expect(game.viewEvent(upgrade.event(event), 0)).toBeUndefined();
    expect(game.upgrade.event(event, 1)).toEqual(event);
  });
});

test("the turn can change what is seen, and the log tells each seat its own sightings", () => {
  const { game, match } = corridor([a, c], { fog: { visibleTo: (s) => s.flow.turn === 2 } });
  const before = match.state;
  const { step } = match.play(0, { type: "pass" });
  const logOf = (viewer) => narrate(game, before, step, viewer).events.map(({ text }) => text);
  expect([0, "public", "all"].map(logOf)).toEqual([["c is sighted."], ["a is sighted.", "c is sighted."], []]);
});

test("lastSeen keeps a piece as it was last seen, until it is sighted again, and in playouts too", () => {
  const { game, match, acting } = corridor([a, unit("b", 1, 3)], { remembers: true });
  const playout = simulateFrom(game, match.state, createRandom("1"));
  acting(walk(b, 2, 1, -1, -2, -3), 1);
  playout.apply(1, { type: "act" });
  expect(match.view(0).ghosts).toEqual([[{ ...b, at: -1, ammo: null }], []]);
  expect(playout.state).toEqual(match.state);
  acting((ctx, { hurt }) => ctx.emit(hurt, { unit: b, by: null }));
  expect(match.view(0).ghosts[0]).toMatchObject([{ health: 2 }]);
  acting(walk(a, -2));
  expect(match.view(0).ghosts).toEqual([[], []]);
});

test("imagine adds guesses that are out of sight, and pools fill their secrets", () => {
  const { game, match } = corridor([a, b, c]);
  const random = createRandom("1");
  for (let count = 0; count < 50; count++) {
    const imagined = game.imagine(match.view(0), 0, random);
    expect(game.view(imagined, 0)).toEqual(match.view(0));
    expect(imagined.units.map(({ ammo }) => typeof ammo)).toEqual(["number", "number", "number"]);
  }
});

test("working out an event's witnesses asks of each piece at most twice for each viewer", () => {
  const crowd = Array.from({ length: 500 }, (_, index) => unit(`u${index}`, index % 2, index * 3));
  const calls = { prepare: 0, visibleTo: 0 };
  const fog = {
    prepare: (s, viewer) =>
      ++calls.prepare && new Set(s.units.filter((own) => own.owner === viewer).map(({ at }) => at)),
    visibleTo: (_s, { at }, _viewer, posts) => ++calls.visibleTo && (posts.has(at - 1) || posts.has(at + 1)),
  };
  expect(corridor(crowd, { fog }).acting(walk(crowd[0], 2)).told(0)).toEqual(["moved", "flow.sighted u1"]);
  // The seat's own view is asked for once more, to judge its command.
  expect(calls).toEqual({ prepare: 2 * 3 + 1, visibleTo: 2 * (250 + 250 + 500) + 250 });
});

test("invariants find a shared id, and a question that names an unseen piece", () => {
  const define = (g) => ({ keep: g.decision("keep", { args: { unit: Ref }, effect() {} }) });
  const { game, match, acting } = corridor([a, c], { define });
  const faults = (state) => Object.values(game.invariants).flatMap((holds) => holds.why?.(state) ?? []);
  expect(faults(match.state)).toEqual([]);
  expect(faults({ ...match.state, units: [a, a] })).toEqual([expect.stringContaining('Two pieces have the id "a"')]);
  acting((ctx, { keep }) => ctx.ask(keep, 1, { unit: c }));
  expect(faults(match.state)).toEqual([expect.stringContaining('Seat 0 cannot see the piece "c", but the arguments')]);
});

const imagining = (guess) => {
  const { game, match } = corridor([a], { fog: { guess } });
  game.imagine(match.view(0), 0, createRandom("1"));
};
function withState(state) {
  const g = rules({ state });
  return g.game({
    name: "x",
    rulesVersion: 1,
    players: 2,
    start: () => ({}),
    parts: { go: g.command("go", { effect() {} }) },
  });
}

test.each([
  ["Every piece has id and owner", () => pieces({ owner: z.int() })],
  ["with no z.object around the fields", () => pieces(z.object({ at: z.int() }))],
  ["state.armies has pieces(…) inside it", () => withState({ armies: z.array(pieces({})) })],
  ["state.ghosts needs a list of its own in fog", () => withState({ ghosts: lastSeen(pieces({})) })],
  ["lastSeen takes what pieces(…) returned", () => lastSeen("units")],
  ["needs state.alarms to be pieces", () => corridor([], { define: (g) => g.fog("alarms", {}) })],
  ["needs guess: (view, seat, random)", () => corridor([], { fog: { guess: undefined } })],
  ['unknown member "visible"', () => corridor([], { fog: { visible: () => true } })],
  ['has a field "flow"', () => corridor([], { define: (g) => ({ e: g.event("e", { fields: { flow: z.int() } }) }) })],
  ['"moved" needs a piece in "unit", but got "a"', () => corridor([a]).acting(walk("a", 1))],
  ["If it may be gone or out of sight, use findPiece", () => getPiece([a], b)],
  ['"a" names no piece', () => getPiece([a], "a")],
  ["Write newRef(owner, random)", () => newRef(0)],
  ["must return a list of pieces, each with its owner", () => imagining(() => [{ at: 5 }])],
  ["Guess only pieces that are out of its sight", () => imagining(() => [b])],
])("a mistake is refused with: %s", (message, make) => {
  expect(make).toThrow(message);
});
