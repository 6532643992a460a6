import { startMatch } from "turnlog";
import { playMatch, randomBot } from "turnlog/bots";
import { given } from "turnlog/check";
import { lanterns } from "turnlog/games";
import { expect, test } from "vitest";
import { marsh } from "../../src/lanterns/marsh.ts";
import { KINDS, Kind } from "../../src/lanterns/state.ts";

const cell = (name) => marsh.cells.find((one) => marsh.name(one) === name);
const move = (from, to) => ({ type: "move", from: cell(from), to: cell(to) });
const strike = (from, target) => ({ type: "strike", from: cell(from), target: cell(target) });
const wait = { type: "wait" };

/** Stages pieces such as "0 rider e8" and "1 keg e7". A piece's id is its owner and kind, or a keg's cell. */
function staged(pieces, setup = {}) {
  return given(lanterns, setup, {
    state(s) {
      s.units = [];
      for (const [seat, kind, name] of pieces.map((piece) => piece.split(" "))) {
        const piece = { owner: Number(seat), at: cell(name) };
        if (kind === "keg") s.kegs.push({ ...piece, id: name });
        else
          s.units.push({
            ...piece,
            id: seat + kind,
            kind,
            health: KINDS[kind].health,
            kegs: Number(kind === "sapper"),
          });
      }
      s.fallen = [0, 1].map((side) =>
        Kind.options.filter((kind) => !s.units.some((unit) => unit.owner % 2 === side && unit.kind === kind)),
      );
    },
  });
}
const seenBy = ({ match }, viewer) => match.view(viewer).units.map(({ id }) => id);
const healthOf = ({ state }, id) => state.units.find((unit) => unit.id === id)?.health;
const told = ({ match }, viewer) =>
  match.steps.at(-1).events.flatMap((event) => lanterns.viewEvent(event, viewer) ?? []);

test("a unit sees as far as its sight, but not into reeds or past a crag, and all see the shrines", () => {
  const night = staged(["0 scout e1", "1 rider h1", "1 warden e3", "1 archer d3", "1 sapper a1", "1 pikeman b5"]);
  expect(seenBy(night, 0)).toEqual(["0scout", "1pikeman", "1rider", "1warden"]);
  expect(seenBy(staged(["0 scout e1", "1 warden f3"]), 0)).toEqual(["0scout"]);
  expect(seenBy(night, "public")).toEqual(["1pikeman"]);
});

test("a route is planned on what is known, and ends before a rival that was not seen", () => {
  staged(["0 rider a1", "1 archer d1"])
    .when(move("a1", "e1"))
    .thenState({ units: [{ at: cell("c1") }, {}] });
});

test("an archer strikes from the dark, at what a friend sees", () => {
  const ambush = staged(["0 archer a1", "0 scout g1", "1 rider d1"]).when(strike("a1", "d1"));
  expect(told(ambush, 1)[0]).toEqual({ type: "hurt", unit: { id: "1rider", owner: 1 }, by: null, damage: 2 });
  staged(["0 archer a1", "1 rider d1"]).when(strike("a1", "d1")).thenRefused("not-an-option");
});

test("a warden shields the friends next to it, and not itself", () => {
  const guard = ["0 rider b1", "1 pikeman a1", "1 warden a2"];
  expect(healthOf(staged(guard).when(strike("b1", "a1")), "1pikeman")).toBe(4);
  expect(healthOf(staged(guard).when(strike("b1", "a2")), "1warden")).toBe(2);
});

test("a pikeman jabs at every step next to it, and a unit that falls walks no further", () => {
  const run = staged(["0 scout a1", "0 warden a9", "1 pikeman b2"]).when(move("a1", "e1"));
  const types = run.match.steps[0].events.map(({ type }) => type).filter((type) => !type.startsWith("flow."));
  expect(types).toEqual(["stepped", "hurt", "stepped", "hurt", "fell", "tallied"]);
});

test("a keg bursts underfoot, hurts both sides, and sets off the next", () => {
  const blast = staged(["0 pikeman a1", "0 warden a9", "1 keg b1", "1 keg c1", "1 archer d1", "1 warden i9"]).when(
    move("a1", "b1"),
  );
  const chain = blast.match.steps[0].events.flatMap(({ type, flow }) =>
    flow?.cause ? `${flow.cause.trigger} ${type}` : [],
  );
  expect(chain).toEqual([
    "trip burst",
    "scorch hurt",
    "spread burst",
    "scorch hurt",
    "fall fell",
    "scorch hurt",
    "fall fell",
  ]);
  blast.thenState({ kegs: [], craters: [cell("b1"), cell("c1")] });
  expect(told(blast, "public").filter(({ type }) => type === "fell")).toMatchObject([{ unit: null }, { unit: null }]);
});

test("a buried keg is seen by a rival's scout alone, and is then walked round", () => {
  const mined = (kind) =>
    staged(["0 sapper b1", `1 ${kind} a1`])
      .when({ type: "buryKeg", from: cell("b1") })
      .when(wait)
      .when(move("b1", "d1"));
  expect(mined("rider").match.view(1).kegs).toEqual([]);
  mined("scout").when(move("a1", "b1")).thenRefused("not-an-option");
});

test("holding more shrines scores, and the goal wins", () => {
  staged(["0 rider b5", "1 rider e6"], { goal: 2 })
    .when(wait)
    .when(wait)
    .thenState({ points: [1, 0] })
    .when(wait)
    .when(wait)
    .thenOutcome({ winners: [0] });
  staged(["0 rider b5", "1 rider e5"], { orders: 1 }).when(wait).thenOutcome({ winners: [] });
});

test("with lastSeen, a rival that walks off leaves a mark in the scene", () => {
  const { match } = staged(["0 warden a1", "1 rider b1"], { lastSeen: true }).when(wait).when(move("b1", "f1"));
  const { cells } = lanterns.scene(match.view(0), 0, []).grid;
  expect(cells).toMatchObject([{ ...marsh.point(cell("c1")), text: "r?", dim: true }, { text: "W5" }]);
});

test("partners share their sight, and one takes over the units and the turns of the other who resigns", () => {
  const table = staged(["0 warden a9", "2 scout a1", "1 warden c1", "3 scout i9"], { players: 4 });
  const { match } = table;
  expect(seenBy(table, 0)).toEqual(["0warden", "1warden", "2scout"]);
  match.leave({ player: 0, cause: "resigned" });
  const order = [1, 2, 3, 4, 5].map(() => match.play(match.active[0], wait).step.player);
  expect([order, match.state.units[0].owner]).toEqual([[2, 1, 2, 3, 2], 2]);
  match.leave({ player: 2, cause: "timeout" });
  expect(match.outcome.winners).toEqual([1, 3]);
});

test("the scripted bot beats random play from either seat", async () => {
  for (const [seed, seat] of [0, 1, 0, 1].entries()) {
    const match = startMatch(lanterns, { seed: String(seed) });
    await playMatch(match, [randomBot, randomBot].with(seat, lanterns.bots.scripted));
    expect(match.outcome.winners).toEqual([seat]);
  }
});
