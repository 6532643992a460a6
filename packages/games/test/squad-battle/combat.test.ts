import { expect, test } from "vitest";
import { act, blow, corpse, deed, stage } from "./stage.ts";

const at = (unitClass, x, y, changes = {}) => [unitClass, { x, y, ...changes }];
/** A robber's blow of 70 + 7 at a neighbour. */
const melee = (target, options) => stage(["robber"], [at(target, 1, 0)], options);

test("S6: a corpse is not attacked and blocks nothing", () => {
  const battle = stage(["robber"], [corpse("spearman", { x: 1, y: 0 }), at("peasant", 9, 0)]);
  expect(deed(battle)).toMatchObject({ type: "stepped", x: 1, y: 0, target: 2 });
  expect(battle.state.units[1]).toMatchObject({ x: 1, y: 0, health: 0 });
});

test("S7: a shooter reaches from corner to corner", () => {
  expect(deed(stage(["sniper"], [at("wizard", 9, 9)]))).toMatchObject({ type: "hit" });
});

test("S8: the target is the nearest living enemy, the lowest slot on a tie", () => {
  expect(deed(stage(["sniper"], [at("wizard", 6, 0), at("wizard", 3, 4), at("wizard", 5, 0)])).target).toBe(2);
});

test("S9: a blow is the rolled power and a tenth of the power for each level", () => {
  expect(deed(melee("wizard", { dice: blow({ power: 63 }) })).damage).toBe(63 + 7);
  expect(deed(stage([["robber", { level: 3, power: 75 }]], [at("wizard", 1, 0)])).damage).toBe(75 + 22);
});

test("S9: a shot is halved beyond the best range, and a fifth stronger within it", () => {
  const sniped = (x, y) => deed(stage(["sniper"], [at("wizard", x, y)])).damage;
  expect([sniped(3, 2), sniped(4, 0), sniped(4, 1)]).toEqual([39, 33, 16]);
  const bolted = (x) => deed(stage(["monk"], [at("crossbowman", x, 0)], { due: 1 })).damage;
  expect([bolted(2), bolted(3), bolted(4)]).toEqual([45, 38, 19]);
});

test("S10: a roll of up to a third of the attacker's agility doubles the blow", () => {
  expect(deed(melee("wizard", { dice: blow({ critical: 20 }) }))).toMatchObject({ damage: 154, critical: true });
  expect(deed(melee("wizard", { dice: blow({ critical: 21 }) }))).toMatchObject({ damage: 77, critical: false });
});

test("S11: a roll of up to half the target's agility dodges", () => {
  expect(deed(melee("peasant", { dice: blow({ dodge: 15 }) })).type).toBe("missed");
  expect(deed(melee("peasant", { dice: blow({ dodge: 16 }) })).type).toBe("hit");
});

test("S11: defence takes its percentage off, rounded down", () => {
  melee("spearman")
    .when(act)
    .thenState({ units: [{ level: 1 }, { health: 1000 - (77 - 9) }] });
});

test("S11: health stops at 0, and a kill gains a level, except in the classic variant", () => {
  const kill = (options) => stage(["robber"], [at("wizard", 1, 0, { health: 5 })], options).when(act);
  kill().thenState({ units: [{ level: 2 }, { health: 0 }] });
  kill({ variant: "classic" }).thenState({ units: [{ level: 1 }, { health: 0 }] });
});

test("S12: a shot spends an arrow, hit or miss, and a shooter with no arrow or no target passes", () => {
  stage(["sniper"], ["wizard"], { dice: blow({ dodge: 0 }) })
    .when(act)
    .thenState({ units: [{ arrows: 11 }, { health: 600 }] });
  expect(deed(stage([["sniper", { arrows: 0 }]], ["wizard"]))).toMatchObject({ type: "passed", reason: "noArrows" });
  stage(["sniper"], [corpse("wizard")])
    .when(act)
    .thenState({ units: [{ arrows: 12 }, {}] });
});

test("S13: infantry attack diagonal neighbours, and otherwise only step", () => {
  expect(deed(stage(["robber"], [at("wizard", 1, 1)])).type).toBe("hit");
  stage(["robber"], [at("wizard", 2, 0)])
    .when(act)
    .thenState({ units: [{ x: 1, y: 0 }, { health: 600 }] });
});

test.each([
  [
    [8, 8],
    [6, 5],
  ],
  [
    [2, 8],
    [5, 6],
  ],
  [
    [2, 2],
    [4, 5],
  ],
  [
    [5, 2],
    [5, 4],
  ],
])("S13: from (5, 5) towards %j the step is to %j, the first of x+1, y+1, x−1, y−1 on a tie", (target, [x, y]) => {
  expect(deed(stage([at("robber", 5, 5)], [at("wizard", ...target)]))).toMatchObject({ x, y });
});

test("S13: infantry take the only free cell even if it leads away, and pass if there is none", () => {
  expect(deed(stage(["robber", at("monk", 1, 0)], ["wizard"]))).toMatchObject({ type: "stepped", x: 0, y: 1 });
  expect(deed(stage(["robber", "monk", at("monk", 1, 0)], ["wizard"]))).toMatchObject({ reason: "blocked" });
});

test("classic: infantry who step next to their target attack too, halving the blow after a critical doubles it", () => {
  const rush = (dice) => deed(stage(["robber"], [at("wizard", 2, 0)], { variant: "classic", dice })).damage;
  expect([rush(blow()), rush(blow({ critical: 0 }))]).toEqual([38, 77]);
});

test("free targeting: a shooter shoots, and infantry go for, the enemy named, or else the nearest", () => {
  const free = (unitClass) => stage([unitClass], [at("wizard", 1, 0), at("wizard", 0, 9)], { targeting: "free" });
  expect(free("sniper").match.legal(0)).toEqual([act, { ...act, target: 1 }, { ...act, target: 2 }]);
  expect(deed(free("sniper"), { ...act, target: 2 })).toMatchObject({ type: "hit", target: 2 });
  expect(deed(free("robber"), { ...act, target: 2 })).toMatchObject({ type: "stepped", x: 0, y: 1 });
  expect(deed(free("robber"))).toMatchObject({ type: "hit", target: 1 });
});

test("a target is refused with its reason", () => {
  const aim = (target, options) =>
    stage(["sniper", "monk"], ["wizard", corpse("peasant")], { targeting: "free", ...options }).when({
      ...act,
      target,
    });
  aim(2, { targeting: "nearest" }).thenRefused("targeting-not-free");
  aim(2, { due: 1 }).thenRefused("takes-no-target", "is a monk");
  aim(4).thenRefused("no-such-unit", "0 to 3");
  aim(1).thenRefused("friendly-target", "Blue");
  aim(3).thenRefused("dead-target", "unit 3");
  aim(-1).thenRefused("invalid-command");
});
