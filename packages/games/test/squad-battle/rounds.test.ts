import { SetupError, startMatch, startSimulation } from "turnlog";
import { squadBattle } from "turnlog/games";
import { expect, test } from "vitest";
import { act, corpse, deed, stage } from "./stage.ts";

const mustered = Array.from(
  { length: 400 },
  (_, seed) => startSimulation(squadBattle, { seed: String(seed) }).state.units,
);

test("S1: the squads line up on the left and right edges", () => {
  const slots = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
  expect(mustered[0]).toMatchObject([
    ...slots.map((y) => ({ side: 0, x: 0, y })),
    ...slots.map((y) => ({ side: 1, x: 9, y })),
  ]);
});

test("S2: each slot gets one of its side's four classes with equal chance, and a name of its own", () => {
  for (const [side, classes] of [
    ["sniper", "robber", "monk", "peasant"],
    ["crossbowman", "spearman", "wizard", "peasant"],
  ].entries()) {
    const units = mustered.flat().filter((unit) => unit.side === side);
    for (const unitClass of classes) {
      const share = units.filter((unit) => unit.class === unitClass).length / units.length;
      expect(Math.abs(share - 1 / 4)).toBeLessThan(3.5 * Math.sqrt(3 / 16 / units.length));
    }
  }
  expect(new Set(mustered[0].map(({ name }) => name)).size).toBe(20);
});

test("S3: health, power and agility vary by up to a tenth, and a unit starts full at level 1", () => {
  const robbers = mustered.flat().filter((unit) => unit.class === "robber");
  const range = (key) => [Math.min, Math.max].map((extreme) => extreme(...robbers.map((unit) => unit[key])));
  expect([range("maxHealth"), range("power"), range("agility")]).toEqual([
    [900, 1100],
    [63, 77],
    [54, 66],
  ]);
  for (const unit of mustered[0]) {
    const arrows = ["sniper", "crossbowman"].includes(unit.class) ? 12 : 0;
    const mana = ["monk", "wizard"].includes(unit.class) ? 100 : 0;
    expect(unit).toMatchObject({ health: unit.maxHealth, level: 1, arrows, mana });
  }
});

test("S4: higher initiative acts first, then Blue, then the lower slot", () => {
  const battle = stage(["peasant", "robber", "sniper", "sniper"], ["wizard", "crossbowman", "spearman"], { due: 2 });
  const actors = Array.from({ length: 8 }, () => deed(battle).unit);
  expect(actors).toEqual([2, 3, 5, 1, 6, 4, 0, 2]);
  expect(battle.match.steps.map(({ player }) => player)).toEqual([0, 0, 1, 0, 1, 1, 0, 0]);
  battle.thenState({ round: 2 });
});

test("S4: a unit killed before its place loses its turn, and one revived before it does not", () => {
  stage(["sniper"], [["crossbowman", { health: 1 }], "peasant"])
    .when(act)
    .thenState({ due: 2 });
  const fallen = ["peasant", "peasant", "peasant", "peasant"].map((unitClass) => corpse(unitClass));
  stage(["monk", ...fallen], ["peasant"])
    .when(act)
    .thenState({ round: 1, due: 1 });
});

test("S5: a side with nobody alive loses, but only once the round is over", () => {
  const battle = stage(["sniper", "robber"], [["peasant", { health: 1 }]], { rounds: 1 });
  battle.when(act).thenOutcome(undefined);
  expect(deed(battle)).toMatchObject({ type: "passed", reason: "noTarget" });
  battle.thenOutcome({ winners: [0] });
});

test("S5: after the round limit it is a draw", () => {
  const battle = stage(["peasant"], ["peasant"], { rounds: 2 });
  battle
    .when(act)
    .when(act)
    .when(act)
    .thenOutcome(undefined)
    .when(act)
    .thenOutcome({ winners: [] })
    .thenState({ round: 2 });
});

test.each([
  [{ blue: ["sniper", "wizard"] }, "blue[1]"],
  [{ green: ["robber"] }, "green[0]"],
  [{ blue: Array(11).fill("monk") }, "blue"],
  [{ green: [] }, "green"],
  [{ rounds: 0 }, "rounds"],
  [{ targeting: "any" }, "targeting"],
])("the setup %j is refused for %s", (setup, field) => {
  expect(() => startMatch(squadBattle, { setup })).toThrow(SetupError);
  expect(() => startMatch(squadBattle, { setup })).toThrow(`${field}: `);
});
