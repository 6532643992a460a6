import { z } from "turnlog";
import { checkGame } from "turnlog/check";
import { grid } from "turnlog/grid";
import { getPiece, newRef, pieces, Ref, rules } from "turnlog/kit";
import { expect, test } from "vitest";

const field = grid("square4", 4, 4);
const sees = ({ units }, viewer, cell) =>
  units.some(({ owner, at }) => owner === viewer && field.distance(at, cell) <= 1);
const isTaken = ({ units }, cell) => units.some(({ at }) => at === cell);
const routes = (state, from) => field.reach(from, 3, (to) => (isTaken(state, to) ? Infinity : 1));

/** Two scouts walk in fog, and stop before a cell that is taken. `tell` splits the cells walked into events. */
function scouts(planOn, tell, reveals = []) {
  const g = rules({ state: { units: pieces({ at: field.Cell }) } });
  const own = ({ units }, seat) => units.find(({ owner }) => owner === seat);
  const fog = g.fog("units", {
    visibleTo: (state, { at }, viewer) => sees(state, viewer, at),
    guess: (view, seat, random) =>
      view.units.length === 2
        ? []
        : [{ owner: 1 - seat, at: random.pick(field.cells.filter((cell) => !sees(view, seat, cell))) }],
  });
  const walked = g.event("walked", {
    fields: { unit: Ref, to: field.Cell, path: z.array(field.Cell).optional() },
    reduce: (state, { unit, to }) => void Object.assign(getPiece(state.units, unit), { at: to }),
  });
  const walk = g.command("walk", {
    fields: { to: field.Cell },
    options: (state, seat) => ({ to: routes(state, own(state, seat).at).cells }),
    effect(ctx, { to }) {
      const unit = own(ctx.state, ctx.player);
      const planned = routes(ctx[planOn], unit.at);
      const path = planned.cells.includes(to) ? planned.path(to) : routes(ctx.known, unit.at).path(to);
      const blocked = path.findIndex((cell) => isTaken(ctx.state, cell));
      const cells = blocked < 0 ? path : path.slice(0, blocked);
      for (const fields of cells.length > 0 ? tell(cells) : []) ctx.emit(walked, { unit, ...fields });
      if (ctx.state.flow.turn === 12) ctx.end({ winners: [] });
      else ctx.nextTurn();
    },
  });
  const start = (_, random) => ({ units: [0, 15].map((at, seat) => ({ ...newRef(seat, random), at })) });
  return g.game({ name: "scouts", rulesVersion: 1, players: 2, start, parts: { fog, walked, walk }, reveals });
}

const cellByCell = (cells) => cells.map((to) => ({ to }));
const asOnePath = (path) => [{ to: path.at(-1), path }];
const asOneLeap = (cells) => [{ to: cells.at(-1) }];
const messagesOf = (game) =>
  checkGame(game, { seed: "1", runs: 20, shrinkTimeMs: 100 }).then(
    () => [],
    ({ report }) => report.failures.map(({ law, message }) => `${law}: ${message}`),
  );

test("a path that goes round an unseen piece is a leak, whose story names that piece", async () => {
  expect(await messagesOf(scouts("state", cellByCell))).toEqual([
    expect.stringMatching(
      /^secrecy: .*"walked".*apart: units\[\d\] is [^\n]*"at":\d+[^\n]*\n.*ctx\.known.*"walked\.to"/s,
    ),
  ]);
});

test("so is one that a single event tells", async () => {
  expect(await messagesOf(scouts("state", asOnePath))).toContainEqual(expect.stringContaining("steer its own"));
});

test.for([
  ["is planned on what its seat knows", scouts("known", cellByCell)],
  ["is only cut short, and told as one leap", scouts("known", asOneLeap)],
  ["is only cut short, and told as one path", scouts("known", asOnePath, ["walked.path"])],
  ["reveals lists", scouts("state", cellByCell, ["walked.to"])],
])("a path that %s is none", async ([, game]) => expect(await messagesOf(game)).toEqual([]));
