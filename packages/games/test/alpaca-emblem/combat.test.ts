import { test } from "vitest";
import { blue, endTurn, green, move, red, resign, stage, use } from "./stage.ts";

test.each([
  ["fighter", "hero", 90, "strong"],
  ["hero", "swordMaster", 75, "strong"],
  ["swordMaster", "fighter", 60, "strong"],
  ["hero", "fighter", 30, "weak"],
  ["swordMaster", "hero", 20, "weak"],
  ["fighter", "swordMaster", 40, "weak"],
  ["animaSorcerer", "lightSorcerer", 60, "strong"],
  ["lightSorcerer", "darknessSorcerer", 60, "strong"],
  ["darknessSorcerer", "animaSorcerer", 60, "strong"],
  ["lightSorcerer", "animaSorcerer", 20, "weak"],
  ["lightSorcerer", "lightSorcerer", 40, "plain"],
  ["archer", "lightSorcerer", 60, "strong"],
  ["lightSorcerer", "archer", 60, "strong"],
  ["archer", "fighter", 40, "plain"],
])("A15: %s on %s deals %d", (attacker, defender, amount, blow) => {
  stage([blue(attacker, 0, 0), red(defender, 2, 0)])
    .when(use(0, 1))
    .thenEvents([{ type: "unitDamaged", unit: 1, by: 0, amount, blow }, {}, {}]);
});

test("A15: a book is strong against a staff and plain against nothing, and a weak blow never heals", () => {
  const sorcerer = blue("lightSorcerer", 0, 0, { items: [{ kind: "light", power: 15 }] });
  const hpOf = (preset, hp) =>
    stage([sorcerer, red(preset, 1, 0)])
      .when(use(0, 1))
      .thenState({ units: [{}, { hp }] });
  hpOf("cleric", 177.5);
  hpOf("alpaca", 185);
  hpOf("animaSorcerer", 250);
});

test("A16: the attacker strikes first, and HP stops at 0", () => {
  stage([blue("fighter", 0, 0, { hp: 1 }), red("fighter", 1, 0, { hp: 1 }), red("alpaca", 7, 7)])
    .when(use(0, 1))
    .thenState({ units: [{ hp: 1 }, { hp: 0 }, {}] });
});

test("A17: a surviving defender strikes back once, with anything but a staff that covers the distance", () => {
  stage([blue("fighter", 0, 0), red("swordMaster", 1, 0)])
    .when(use(0, 1))
    .thenEvents([
      { unit: 1, hp: 260 },
      { unit: 0, hp: 240 },
      { type: "combatEnded", attacker: 0, defender: 1 },
    ]);
  for (const defender of [
    red("archer", 1, 0),
    red("cleric", 1, 0),
    red("fighter", 3, 0),
    red("hero", 1, 0, { equipped: null }),
  ]) {
    stage([blue("hero", 0, 0), defender])
      .when(use(0, 1))
      .thenEvents([{ type: "unitDamaged" }, { type: "combatEnded" }]);
  }
});

test("A18: a staff heals by its power, up to the maximum, and nothing strikes back", () => {
  stage([blue("cleric", 0, 0), blue("fighter", 1, 0, { hp: 250.5 }), red("hero", 7, 7)])
    .when(use(0, 1))
    .thenEvents([{ type: "unitHealed", amount: 40, hp: 290.5 }])
    .when(use(0, 1))
    .thenRefused("already-acted")
    .when(endTurn)
    .when(endTurn)
    .when(use(0, 1))
    .thenEvents([{ type: "unitHealed", amount: 9.5, hp: 300 }]);
});

test("A19: a unit at 0 HP leaves the map, with its items", () => {
  stage([blue("fighter", 0, 0), blue("archer", 3, 0), red("archer", 1, 0, { hp: 10 }), red("alpaca", 7, 7)])
    .when(use(0, 2))
    .thenEvents([{ amount: 10, hp: 0 }, { type: "unitDied", unit: 2 }, { type: "combatEnded" }])
    .when(use(1, 2))
    .thenRefused("target-gone")
    .when(move(0, 1, 0))
    .thenState({ units: [{ x: 1, items: [{ kind: "axe" }] }, {}, { alive: false }, {}] })
    .when(endTurn)
    .when(move(2, 2, 2))
    .thenRefused("unit-gone");
});

test("A20: a player is out when a hero dies, and all their units leave the map", () => {
  stage([blue("fighter", 0, 0), red("hero", 1, 0, { hp: 1 }), red("hero", 5, 5), green("alpaca", 7, 7)])
    .when(use(0, 1))
    .thenEvents([{}, {}, {}, { type: "playerDefeated", player: 1, reason: "heroDied" }])
    .thenState({ turnOwner: 0, remaining: [0, 2], units: [{}, { alive: false }, { alive: false }, { alive: true }] })
    .when(endTurn)
    .thenState({ turnOwner: 2 });
});

test("A20: a player is out when their last unit dies", () => {
  stage([blue("fighter", 0, 0), red("alpaca", 1, 0, { hp: 1 }), green("alpaca", 7, 7)])
    .when(use(0, 1))
    .thenEvents([{}, {}, {}, { type: "playerDefeated", player: 1, reason: "lastUnitDied" }]);
});

const three = [blue("hero", 0, 0), red("hero", 4, 4), green("hero", 7, 7)];

test("A20: a player may resign at any time, once", () => {
  stage(three)
    .when(resign, 2)
    .thenState({ turnOwner: 0, units: [{}, {}, { alive: false }] })
    .when(resign, 2)
    .thenRefused("already-out");
});

test("A21: when the turn's owner is out the next player plays, or the next round starts", () => {
  stage([blue("hero", 0, 0, { hp: 1 }), red("fighter", 1, 0), green("hero", 7, 7)])
    .when(use(0, 1))
    .thenState({ round: 1, turnOwner: 1 });
  stage(three)
    .when(endTurn)
    .when(endTurn)
    .when(resign)
    .thenEvents([{ type: "playerDefeated" }, { type: "roundBegan", round: 2 }, { type: "turnPassed" }]);
});

test("A22: the last player left wins", () => {
  stage(three)
    .when(resign, 0)
    .thenOutcome(undefined)
    .when(resign, 1)
    .thenOutcome({ winners: [2] });
});

test("A23: after the last round the remaining players with most units win, sharing ties", () => {
  const playRound = (units) =>
    stage(units, { rounds: 1 }).when(endTurn).when(endTurn).thenOutcome(undefined).when(endTurn);
  playRound([...three, red("alpaca", 1, 1)]).thenOutcome({ winners: [1] });
  playRound([...three, red("alpaca", 1, 1), green("alpaca", 2, 2)]).thenOutcome({ winners: [1, 2] });
  const endless = stage(three, { rounds: null });
  for (let turn = 0; turn < 90; turn++) endless.when(endTurn);
  endless.thenOutcome(undefined).thenState({ round: 31 });
});
