import { startSimulation } from "turnlog";
import { alpacaEmblem } from "turnlog/games";
import { expect, test } from "vitest";
import { blue, endTurn, equip, move, red, stage, trade, use, walledCell } from "./stage.ts";

const enemy = red("hero", 7, 7);

function playedOrders(players, rounds) {
  const game = startSimulation(alpacaEmblem, { seed: "orders", setup: { players, rounds } });
  const orders = Array.from({ length: rounds }, () => []);
  while (!game.outcome) {
    orders[game.state.round - 1].push(game.active[0]);
    game.apply(game.active[0], endTurn);
  }
  return orders;
}

test("A8: each round gives every player one turn, in a fresh random order", () => {
  const orders = playedOrders(4, 400);
  expect(new Set(orders.map((order) => order.toSorted().join("")))).toEqual(new Set(["0123"]));
  expect(new Set(orders.map(String)).size).toBe(24);
});

test("A9: whoever played last in a round does not open the next", () => {
  for (const players of [2, 3, 8]) {
    const orders = playedOrders(players, 100);
    expect(orders.slice(1).filter((order, round) => order[0] === orders[round].at(-1))).toEqual([]);
  }
});

test("A10: the turn's owner commands their own units, in any order, until endTurn", () => {
  stage([blue("hero", 0, 0), blue("archer", 1, 0), enemy])
    .when(move(2, 6, 6))
    .thenRefused("not-your-unit", "Red Hero")
    .when(move(2, 6, 6), 1)
    .thenRefused("not-your-turn")
    .when(move(3, 6, 6))
    .thenRefused("no-such-unit")
    .when(move(1, 1, 1))
    .when(move(0, 1, 0))
    .when(endTurn)
    .thenEvents([{ type: "turnPassed", to: 1 }]);
});

test("A11: once a turn a unit may go to a free cell within its movement", () => {
  stage([blue("archer", 0, 0), enemy])
    .when(move(0, 2, 2))
    .thenRefused("too-far", "Archer moves up to 3; (2, 2) is 4 away")
    .when(move(0, -1, 0))
    .thenRefused("off-map")
    .when(move(0, 0, 0))
    .thenRefused("cell-taken")
    .when(move(0, 2, 1))
    .when(move(0, 2, 2))
    .thenRefused("already-moved")
    .when(endTurn)
    .when(endTurn)
    .when(move(0, 2, 2))
    .thenState({ units: [{ x: 2, y: 2 }, {}] });
});

test("A12: equipping is free, for an item that the unit may equip and has not", () => {
  stage([blue("animaSorcerer", 0, 0, { items: ["anima", "light", "bow"] }), enemy])
    .when(equip(0, 0))
    .thenRefused("already-equipped")
    .when(equip(0, 2))
    .thenRefused("cannot-equip", "Sorcerer may not equip the bow")
    .when(equip(0, 3))
    .thenRefused("no-such-item")
    .when(equip(0, 1))
    .when(equip(0, 0))
    .thenState({ units: [{ equipped: 0, moved: false, acted: false }, {}] });
});

test("A13: a traded item is unequipped and joins the end of the receiver's list", () => {
  stage([blue("hero", 0, 0, { items: ["axe", "spear", "bow"] }), blue("alpaca", 0, 1, { items: ["staff"] }), enemy])
    .when(trade(0, 2, 1))
    .thenState({ units: [{ equipped: 1 }, {}, {}] })
    .when(trade(0, 0, 1))
    .thenState({ units: [{ equipped: 0, items: [{ kind: "spear" }] }, {}, {}] })
    .when(trade(0, 0, 1))
    .thenState({
      units: [
        { equipped: null, items: [], acted: false },
        { equipped: null, items: [{ kind: "staff" }, { kind: "bow" }, { kind: "axe" }, { kind: "spear" }] },
        {},
      ],
    });
});

test("A13: a trade needs an ally at distance 1 with room", () => {
  const full = blue("archer", 1, 0, { items: ["bow", "bow", "bow"] });
  const field = stage([blue("hero", 0, 0), full, blue("cleric", 1, 1), red("hero", 0, 1)]);
  field.when(trade(0, 0, 0)).thenRefused("trade-with-self");
  field.when(trade(0, 0, 1)).thenRefused("no-room", "3 items");
  field.when(trade(0, 0, 2)).thenRefused("not-adjacent", "2 away");
  field.when(trade(0, 0, 3)).thenRefused("trade-with-enemy");
  field.when(trade(0, 0, 4)).thenRefused("no-such-target");
  const { x, y } = walledCell();
  stage([blue("hero", x, y), blue("alpaca", x + 1, y), enemy], { walls: "random" })
    .when(trade(0, 0, 1))
    .thenRefused("not-adjacent", "3 away");
});

test("A14: a unit uses its item once a turn, before or after moving", () => {
  stage([blue("archer", 0, 0), blue("fighter", 0, 1), red("alpaca", 5, 0)])
    .when(use(0, 2))
    .when(move(0, 1, 0))
    .when(use(0, 2))
    .thenRefused("already-acted")
    .when(move(1, 4, 0))
    .when(use(1, 2))
    .thenState({ units: [{}, {}, { hp: 100 }] });
});

test("A14: a staff is for another ally, and anything else for an enemy in range", () => {
  const field = stage([blue("archer", 0, 0), blue("cleric", 1, 1), blue("alpaca", 2, 0), red("hero", 1, 0)]);
  field.when(use(0, 3)).thenRefused("out-of-range", "Archer's bow reaches 2–6 cells; the target is 1 away");
  field.when(use(0, 1)).thenRefused("attack-ally");
  field.when(use(1, 3)).thenRefused("heal-enemy");
  field.when(use(1, 1)).thenRefused("use-on-self");
  field.when(use(2, 3)).thenRefused("nothing-equipped");
  const { x, y } = walledCell();
  stage([blue("fighter", x, y), red("hero", x + 1, y)], { walls: "random" })
    .when(use(0, 1))
    .thenRefused("out-of-range", "3 away");
});
