import { narrate, sceneOf, startMatch } from "turnlog";
import { squadBattle } from "turnlog/games";
import { expect, test } from "vitest";
import { act, corpse, stage } from "./stage.ts";

const textOf = (line) =>
  [line]
    .flat()
    .filter((part) => !part.browserOnly)
    .map((part) => part.text ?? (typeof part === "string" ? part : "#"))
    .join("");
const skirmish = (options) =>
  stage(
    [["sniper", { name: "Aelyr" }]],
    [["wizard", { name: "Brukk" }], corpse("peasant", { name: "Zhurg" }), "spearman"],
    options,
  );

test("the scene has Blue's roster on the left and Green's on the right, with each unit's last action", () => {
  const { match } = skirmish().when(act).when(act);
  const [left, right] = sceneOf(squadBattle, match.state, "all").panels;
  expect([left.title, left.side, right.title, right.side]).toEqual(["Blue: 1 of 1", "left", "Green: 2 of 3", "right"]);
  expect(textOf(left.lines[0])).toMatch(/^S0 Aelyr # hit w0 16 +800\/800, level 1, arrows 11$/);
  expect(textOf(right.lines[1])).toBe("p1 Zhurg † dead");
  expect(textOf(right.lines[2])).toContain("chase S0");
});

test("the field tells the sides by case, draws the living over corpses, and marks the actor and its target", () => {
  const { match } = skirmish().when(act);
  const { grid } = sceneOf(squadBattle, match.state, "all", match.steps[0].events);
  expect(grid.cells.map(({ text }) => text)).toEqual(["†", "S0", "w0", "s2"]);
  expect(grid.marks).toEqual([
    { x: 9, y: 0, kind: "target" },
    { x: 0, y: 0, kind: "actor" },
  ]);
});

test("a step reads as a sentence", () => {
  const battle = skirmish({ targeting: "free" });
  const before = battle.state;
  expect(narrate(squadBattle, before, battle.when({ ...act, target: 1 }).match.steps[0])).toMatchObject({
    command: "Aelyr (S0) goes for Brukk (w0)",
    events: [{ text: "Aelyr (S0) shoots Brukk (w0) for 16, leaving 584." }],
  });
});

const press = (view, cursor, key) =>
  squadBattle.controls.prompt({ view, cursor }).actions.find((action) => action.key === key);

test("space steps, and the clock plays the same command", () => {
  const { state } = startMatch(squadBattle, { seed: "1" });
  expect(press(state, squadBattle.controls.cursor(state, 0), "space").command).toEqual(act);
  expect(squadBattle.controls.clock.command).toEqual(act);
});

test("with free targeting the cursor starts on the nearest enemy, Tab skips corpses, and Enter or a slot's digit attacks", () => {
  const { state } = skirmish({ targeting: "free" });
  const cursor = squadBattle.controls.cursor(state, 0);
  expect(press(state, cursor, "enter").command).toEqual({ ...act, target: 1 });
  expect(press(state, press(state, cursor, "tab").cursor, "enter").command).toEqual({ ...act, target: 3 });
  expect(press(state, cursor, "2").command).toEqual({ ...act, target: 3 });
  expect(press(state, { x: 5, y: 5 }, "enter")).toBeUndefined();
});
