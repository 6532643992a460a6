import { narrate } from "turnlog";
import { titanDefense } from "turnlog/games";
import { expect, test } from "vitest";
import { build, endTurn, staged, titan, tower, upgrade } from "./stage.ts";

const gridOf = ({ match }) => titanDefense.scene(match.state, 0, match.steps.at(-1)?.events ?? []).grid;
const cellAt = (game, x, y) => gridOf(game).cells.findLast((cell) => cell.x === x && cell.y === y);
const promptAt = ({ match }, x, y) =>
  titanDefense.controls.prompt({
    view: match.state,
    player: 0,
    legal: match.legal(0),
    cursor: { x, y },
    selection: {},
  });
const actionFor = (prompt, key) => prompt.actions.find((action) => action.key === key);

test("T6: a titan's colour and glyph show which of five health bands it is in", () => {
  const hps = [100, 81, 80, 61, 60, 41, 40, 21, 20, 1];
  const game = staged({ titans: hps.map((hp, x) => titan(x, 1, hp)) });
  const cells = hps.map((_, x) => cellAt(game, x, 1));
  expect(cells.map(({ color }) => color)).toEqual(
    ["green", "cyan", "yellow", "orange", "red"].flatMap((color) => [color, color]),
  );
  expect(new Set(cells.map(({ text }) => text)).size).toBe(5);
});

test("the board shows each tower's level, and how many towers reach each cell", () => {
  const game = staged({ towers: [tower("arrow", 5, 0, 2), tower("cannon", 6, 0, 3)] });
  expect([cellAt(game, 5, 0).text, cellAt(game, 6, 0).text]).toEqual(["A2", "C3"]);
  expect([3, 4, 5, 6, 7].map((x) => cellAt(game, x, 1).text)).toEqual([" ", "+", "++", "++", "+"]);
  expect(cellAt(game, 5, 2).text).toBe("+");
});

test("a round marks who shot whom, and its log leaves out mere motion", () => {
  const game = staged({ towers: [tower("arrow", 5, 0)], titans: [titan(10, 2), titan(4, 1, 20), titan(0, 1)] });
  const before = game.state;
  expect(gridOf(game.when(endTurn)).marks).toMatchObject([
    { x: 5, y: 0, kind: "actor" },
    { x: 5, y: 1, kind: "target" },
    { x: 11, y: 2, kind: "danger" },
  ]);
  expect(narrate(titanDefense, before, game.match.steps[0]).events.map(({ text }) => text)).toEqual([
    "The arrow tower at (5, 0) hits the titan at (5, 1) for 25: 0 hp.",
    "The titan at (11, 2) strikes the city for 10: 390 life left.",
    "The titan at (5, 1) falls and pays 15.",
  ]);
});

test("a titan keeps its id as it walks, also halfway through a round", () => {
  const game = staged({ titans: [titan(4, 1), titan(3, 1)] });
  const idsOf = ({ cells }) => cells.flatMap(({ id }) => id ?? []).slice(0, 2);
  const [before, state] = [idsOf(gridOf(game)), structuredClone(game.state)];
  expect(idsOf(gridOf(game.when(endTurn)))).toEqual(before);
  const [advance] = game.match.steps[0].events;
  titanDefense.reduce(state, advance);
  expect(idsOf(titanDefense.scene(state, 0, [advance]).grid)).toEqual(before);
  expect(before).toHaveLength(2);
});

test("keys build, upgrade and play the round, and show their prices", () => {
  const game = staged({ towers: [tower("cannon", 5, 3, 2)] });
  expect(actionFor(promptAt(game, 2, 0), "a")).toMatchObject({ label: "arrow (70)", command: build("arrow", 2, 0) });
  expect(actionFor(promptAt(game, 2, 0), "c")).toMatchObject({ label: "cannon (90)", command: build("cannon", 2, 0) });
  expect(actionFor(promptAt(game, 2, 0), "tab").cursor).toEqual({ x: 2, y: 3 });
  expect(actionFor(promptAt(game, 5, 3), "enter")).toMatchObject({ label: "upgrade (15)", command: upgrade(5, 3) });
  expect(promptAt(game, 5, 3).marks).toEqual([6, 5, 4].map((x) => ({ x, y: 2, kind: "reach" })));
  expect(actionFor(promptAt(game, 5, 1), "space").command).toEqual(endTurn);
});

test("evaluate ranks a win over play over a loss, and a tower over its price", () => {
  const value = (game) => titanDefense.evaluate(game.state, 0);
  const ranked = [
    staged({ life: 1, phase: 10, titans: [titan(10, 1)] }).when(endTurn),
    staged({ life: 1, money: 0 }),
    staged({}),
    staged({}).when(build("cannon", 0, 0)),
    staged({}).when(build("arrow", 5, 0)),
    staged({ life: 1_000_000 }),
    staged({ life: 1, phase: 10 }).when(endTurn),
    staged({ phase: 10 }).when(endTurn),
  ].map(value);
  expect(ranked).toEqual([...new Set(ranked)].sort((a, b) => a - b));
});
