import { startMatch } from "turnlog";
import { squadBattle } from "turnlog/games";
import { expect, test } from "vitest";
import { act, corpse, corpses, deed, stage } from "./stage.ts";

/** Blue's first unit is due, and Green looks on. */
const blue = (units, options) => stage(units, ["peasant"], options);
/** A monk who will have this much mana once its turn has begun. */
const monk = (mana, changes = {}) => ["monk", { mana: mana - 5, ...changes }];
const hurt = (unitClass, health, changes = {}) => [unitClass, { health, ...changes }];
const sniper = (arrows) => ["sniper", { arrows }];

test("S6: a corpse is not healed, and gets no arrow", () => {
  expect(deed(blue(["monk", corpse("robber")])).type).toBe("passed");
  expect(deed(blue(["peasant", corpse("sniper", { arrows: 0 })])).type).toBe("passed");
});

test("S7: a mage heals and revives only within 10 cells, except in the classic variant", () => {
  const patients = ["monk", hurt("robber", 1, { x: 6, y: 9 }), hurt("robber", 500, { x: 6, y: 8 })];
  expect(deed(blue(patients)).target).toBe(2);
  expect(deed(blue(patients, { variant: "classic" })).target).toBe(1);
  const far = [6, 7, 8, 9].map((x) => corpse("sniper", { x, y: 9 }));
  expect(deed(blue(["monk", ...far])).type).toBe("passed");
  expect(deed(blue(["monk", ...far.slice(1), corpse("peasant")]))).toMatchObject({ type: "revived", target: 4 });
});

test("S14: a peasant gives an arrow to the shooter with the fewest, if that is under 12", () => {
  const battle = blue(["peasant", sniper(7), sniper(3), sniper(3)]).when(act);
  battle.thenState({ units: [{ bag: null }, { arrows: 7 }, { arrows: 4 }, { arrows: 3 }, {}] });
  expect(deed(blue(["peasant", "sniper"]))).toMatchObject({ type: "passed", reason: "notNeeded" });
});

test("arrowBag: a bag holds 8 arrows a point of power, or 240 in the classic variant, and runs out", () => {
  const peasant = (setup) =>
    startMatch(squadBattle, { seed: "1", setup: { blue: ["peasant"], ...setup } }).state.units[0];
  const { bag, power } = peasant({ arrowBag: "byPower" });
  expect(bag).toBe(8 * power);
  expect(peasant({ variant: "classic" }).bag).toBe(240);
  blue([["peasant", { bag: 1 }], sniper(0)])
    .when(act)
    .thenState({ units: [{ bag: 0 }, { arrows: 1 }, {}] });
  expect(deed(blue([["peasant", { bag: 0 }], sniper(0)]))).toMatchObject({ type: "passed", reason: "emptyBag" });
});

test("S15: a mage's turn begins with 5 mana, up to 100", () => {
  const after = (mana) => blue([["monk", { mana }]]).when(act).state.units[0].mana;
  expect([after(0), after(97), after(100)]).toEqual([5, 100, 100]);
});

test("S15: resurrection comes before healing, and is the whole turn", () => {
  const battle = blue([hurt("monk", 1), ...corpses(4)]);
  expect(deed(battle).type).toBe("revived");
  expect(battle.state.units[0].health).toBe(1);
});

test("S16: a mage with a claim passes until it has the cost, then revives, however few corpses there are", () => {
  const claimant = (mana) => blue([monk(mana, { claim: 1, health: 1 }), corpse("robber", { reserved: true })]);
  expect(deed(claimant(49))).toMatchObject({ type: "passed", reason: "waiting" });
  expect(deed(claimant(50))).toMatchObject({ type: "revived", target: 1 });
});

test("S16: a claim on anything but a reserved corpse is dropped, and the turn goes on", () => {
  for (const claimed of ["robber", corpse("robber")]) {
    const battle = blue([monk(50, { claim: 1, health: 1 }), claimed]);
    expect(deed(battle).type).toBe("healed");
    expect(battle.state.units[0].claim).toBe(null);
  }
});

test("S17: it takes four of the side's corpses, and the highest initiative returns first", () => {
  expect(deed(stage(["monk", ...corpses(3)], ["peasant", ...corpses(1)])).type).toBe("passed");
  const fallen = ["peasant", "robber", "sniper", "sniper"].map((unitClass) => corpse(unitClass));
  expect(deed(blue(["monk", ...fallen]))).toMatchObject({ type: "revived", target: 3 });
});

test("S17: a mage with the cost counts reserved corpses too, and revives the lowest-slot one first", () => {
  const fallen = [
    corpse("sniper"),
    corpse("peasant", { reserved: true }),
    corpse("robber", { reserved: true }),
    ...corpses(1),
  ];
  expect(deed(blue([monk(50), ...fallen]))).toMatchObject({ type: "revived", target: 2 });
});

test("S17: a mage without the cost counts only unreserved corpses, and reserves the best of them", () => {
  const taken = corpse("sniper", { reserved: true });
  expect(deed(blue([monk(49), taken, ...corpses(3)])).type).toBe("passed");
  const { units } = blue([monk(49), taken, ...corpses(3), corpse("robber")]).when(act).state;
  expect([units[0].claim, units[0].mana, units[5].reserved]).toEqual([5, 49, true]);
});

test("S18: for 50 mana a unit returns on its cell at full health, with its arrows and level", () => {
  blue([monk(60, { claim: 1 }), corpse("sniper", { reserved: true, arrows: 3, level: 4, x: 2, y: 2 })])
    .when(act)
    .thenState({
      units: [{ mana: 10, claim: null }, { health: 800, reserved: false, arrows: 3, level: 4, x: 2, y: 2 }, {}],
    });
});

test("S18: if its cell is taken it returns on the nearest free one, by lowest y and then x", () => {
  const revived = (...others) =>
    deed(blue([monk(50, { claim: 1, x: 5, y: 5 }), corpse("robber", { reserved: true, x: 5, y: 5 }), ...others]));
  expect(revived()).toMatchObject({ x: 5, y: 4 });
  expect(revived(["peasant", { x: 5, y: 4 }])).toMatchObject({ x: 4, y: 5 });
});

test("S18: a mage's death ends its claim and the reservation", () => {
  stage(["sniper"], [["wizard", { health: 1, claim: 2 }], corpse("spearman", { reserved: true }), "peasant"])
    .when(act)
    .thenState({ units: [{}, { health: 0, claim: null }, { reserved: false }, {}] });
});

test("revival by class: a monk pays 20 for a quarter of the health, and a wizard 75 for all of it", () => {
  const revival = "byClass";
  expect(deed(blue([monk(20), corpse("robber", { maxHealth: 999 }), ...corpses(3)], { revival }))).toMatchObject({
    health: 249,
    mana: 0,
  });
  const wizard = (mana) =>
    deed(stage(["peasant"], [["wizard", { mana: mana - 5 }], ...corpses(4)], { revival, due: 1 }));
  expect(wizard(74).type).toBe("reserved");
  expect(wizard(75)).toMatchObject({ type: "revived", health: 500, mana: 0 });
});

test("S19: the patient has the lowest whole percentage of health, and may be the mage", () => {
  expect(deed(blue(["monk", hurt("peasant", 300), hurt("robber", 509), hurt("robber", 500)])).target).toBe(2);
  expect(deed(blue([hurt("monk", 100), hurt("robber", 500)])).target).toBe(0);
});

test("S19: a heal costs up to 10 mana, and restores 3/40 of the mage's power for each", () => {
  const healing = (health, options) => deed(blue([monk(50, { power: 43 }), hurt("robber", health)], options));
  expect(healing(500)).toMatchObject({ amount: 32, health: 532, mana: 40 });
  expect(healing(985)).toMatchObject({ amount: 12, health: 997, mana: 46 });
  expect(healing(997).type).toBe("passed");
  expect(healing(500, { variant: "classic" })).toMatchObject({ amount: 30, mana: 40 });
});

test("S19: a mage short of the price passes, but in the classic variant pays what it has", () => {
  const poor = (options) => deed(blue([monk(9), hurt("robber", 500)], options));
  expect(poor()).toMatchObject({ type: "passed", reason: "noMana" });
  expect(poor({ variant: "classic" })).toMatchObject({ type: "healed", amount: 27, mana: 0 });
});
