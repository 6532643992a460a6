import { narrate } from "turnlog";
import { given } from "turnlog/check";
import { alpacaEmblem as game } from "turnlog/games";
import { expect, test } from "vitest";
import { blue, equip, green, move, red, stage, trade, use } from "./stage.ts";

const sceneOf = ({ match }) => game.scene(match.state, "all", match.steps.at(-1)?.events ?? []);
const textOf = (line) =>
  line
    .filter((part) => !part.browserOnly)
    .map((part) => part.text ?? (part.max ? `[${part.value}/${part.max}]` : part))
    .join("");

test("the scene tells the sides apart without colour", () => {
  const badges = (units) => sceneOf(stage(units)).grid.cells.map((cell) => cell.text);
  expect(badges([blue("hero", 0, 0), red("hero", 1, 0)])).toEqual(["HE", "he"]);
  expect(badges([blue("hero", 0, 0), red("archer", 1, 0), green("alpaca", 2, 0)])).toEqual(["He0", "Ar1", "Al2"]);
});

test("the scene shows health and items, and marks who attacked whom", () => {
  const field = stage([blue("fighter", 0, 0, { items: ["bow", "axe"] }), red("swordMaster", 1, 0)]).when(use(0, 1));
  const { status, grid, panels } = sceneOf(field);
  expect(textOf(status)).toBe("Round 1/20 · Blue to play");
  expect(panels.map((panel) => textOf(panel.lines[0]))).toEqual([
    "FI [240/300] 240 bow axe*",
    "sw [260/300] 260 sword*",
  ]);
  expect(grid.marks.slice(-2)).toEqual([
    { x: 1, y: 0, kind: "target" },
    { x: 0, y: 0, kind: "actor" },
  ]);
  expect(grid.arrows).toEqual([
    { from: { x: 0, y: 0 }, to: { x: 1, y: 0 }, kind: "hit", text: "−40" },
    { from: { x: 1, y: 0 }, to: { x: 0, y: 0 }, kind: "hit", text: "−60" },
  ]);
});

test("the scene draws every wall", () => {
  const field = given(game, { players: 8, size: 128 });
  const { walls } = sceneOf(field).grid;
  expect(walls).toHaveLength(field.state.walls.join("").replaceAll(".", "").length);
  expect(walls.every(({ x, y }) => field.state.walls[y][x] === "|")).toBe(true);
});

test("a step reads as sentences", () => {
  const field = stage([blue("hero", 0, 0, { hp: 20 }), red("fighter", 1, 0)]);
  const before = field.state;
  const { command, events } = narrate(game, before, field.when(use(0, 1)).match.steps[0]);
  expect([command, ...events.map((event) => event.text)]).toEqual([
    "Attack Red Fighter with Hero",
    "Blue Hero hits Red Fighter for 30 (weak): 270 HP left.",
    "Red Fighter strikes back at Blue Hero for 20 (strong): 0 HP left.",
    "Blue Hero falls.",
    "Blue has lost a hero and is out.",
    "Red holds the field and wins.",
  ]);
});

/** A person at the keys. A step is a key, or a point to take the cursor to. */
function keyboard({ match }) {
  let cursor = game.controls.cursor(match.state, 0);
  let selection = {};
  const prompt = () => {
    const [player] = match.active;
    return game.controls.prompt({ view: match.state, player, legal: match.legal(player), cursor, selection });
  };
  return (...steps) => {
    for (const step of steps) {
      const action = typeof step === "string" ? prompt().actions.find(({ key }) => key === step) : { cursor: step };
      if (action.command) expect(match.play(match.active[0], action.command).refusal).toBeUndefined();
      selection = action.select ?? (action.command ? {} : selection);
      cursor = action.cursor ?? cursor;
    }
    return match.outcome ? undefined : prompt();
  };
}

const sent = ({ match }) => match.steps.map((step) => step.command);

test("selecting a unit lights up its cells and targets, and a combat is shown before it is fought", () => {
  const field = stage([blue("fighter", 0, 0, { movement: 1 }), red("swordMaster", 1, 0)]);
  const press = keyboard(field);
  expect(press("enter").marks).toEqual([
    { x: 0, y: 1, kind: "reach" },
    { x: 1, y: 0, kind: "target" },
    { x: 0, y: 0, kind: "actor" },
  ]);
  expect(press({ x: 5, y: 5 }).text).toBe("Fighter moves up to 1; (5, 5) is 10 away.");
  expect(press({ x: 0, y: 1 }, "enter", "t").text).toBe(
    "Red Swordmaster 300→260 (weak) · strikes back: 300→240 (strong)",
  );
  press("enter");
  expect(sent(field)).toEqual([move(0, 0, 1), use(0, 1)]);
});

test("keys trade, equip, heal and end the turn", () => {
  const porter = blue("alpaca", 0, 0, { hp: 100, items: ["axe", "staff"] });
  const field = stage([porter, blue("cleric", 0, 1, { items: [] }), red("hero", 7, 7)]);
  const press = keyboard(field);
  expect(press("tab", "i", "i", "t").text).toBe("Give Alpaca's staff to Cleric");
  expect(press("enter", "tab", "i", "w", "t").text).toBe("Blue Alpaca 100→140");
  press("enter", "e");
  expect(sent(field)).toEqual([trade(0, 1, 1), equip(1, 0), use(1, 0), { type: "endTurn" }]);
});

test("resigning asks first", () => {
  const field = stage([blue("hero", 0, 0), red("hero", 7, 7)]);
  const press = keyboard(field);
  press("r", "n");
  field.thenOutcome(undefined);
  press("r", "y");
  field.thenOutcome({ winners: [1] });
});

test("keys deploy an army", () => {
  const field = given(game, { deploy: "manual" });
  keyboard(field)("enter", "tab", "enter", { x: 3, y: 3 }, "tab", "a", "enter", "e");
  field.thenState({
    turnOwner: 1,
    units: [
      { kind: "hero", x: 0, y: 0, items: [{ kind: "spear" }, { kind: "sword" }] },
      { kind: "swordMaster", x: 3, y: 3, items: [] },
    ],
  });
});
