import { createRandom } from "turnlog";
import { given } from "turnlog/check";
import { asteroids } from "turnlog/games";
import { expect, test } from "vitest";
import {
  bullet,
  eventsOf,
  faller,
  move,
  shoot,
  staged,
  switchAmmo,
  ticksOf,
  useAbility,
  wait,
  waitUntil,
} from "./stage.ts";

const left = move("left");
const lifeOf = (game) => game.state.armours[game.state.armour].life;
const untouchable = (setup) => staged({ shieldUntil: 1_000_000 }, setup);
const laserOnPlane = (strikesAt) => ({ columns: [10, 11], strikesAt });

test("P1: the board is 20 by 15, from the top left", () => {
  staged({ plane: { x: 18, y: 13 } })
    .when(move("right"))
    .when(move("down"))
    .when(move("right"))
    .when(move("down"))
    .thenState({ plane: { x: 19, y: 14 } });
  staged({ plane: { x: 1, y: 1 } })
    .when(left)
    .when(move("up"))
    .when(left)
    .when(move("up"))
    .thenState({ plane: { x: 0, y: 0 } });
});

test("P2: ticks count from 1, and live play waits every 100 ms", () => {
  given(asteroids)
    .thenState({ tick: 0 })
    .when(wait)
    .thenEvents([{ type: "tickBegan", tick: 1 }]);
  expect(asteroids.controls.clock).toEqual({ ms: 100, command: wait, realTime: true });
});

test("P3: the plane starts at (10, 12) with standard armour, small rounds and every ability ready", () => {
  given(asteroids).thenState({
    plane: { x: 10, y: 12 },
    armour: "standard",
    cartridge: "small",
    score: 0,
    bullets: [],
    fallers: [],
  });
  for (const armour of ["standard", "gunner", "heavy"]) {
    expect(given(asteroids, { armour }).when(useAbility).match.steps[0].events.length).toBeGreaterThan(1);
  }
});

test("P4: all eight commands are always legal, and one that can do nothing is a wait", () => {
  const game = staged({ plane: { x: 0, y: 5 }, rounds: { small: 0, large: 1, medium: 1 } }).when(useAbility);
  expect(game.match.legal(0)).toHaveLength(8);
  for (const command of [left, shoot, useAbility]) game.when(command).thenEvents([{ type: "tickBegan" }]);
});

test("P5: a speed is sixtieths of a row a tick, and the remainder carries over", () => {
  const game = waitUntil(staged({ fallers: [faller("repair", 0, 0)] }), 13);
  expect(ticksOf(game, "fallerFell")).toEqual([4, 7, 10]);
});

test("P5: what steps off the board vanishes, for nothing", () => {
  const game = staged({ fallers: [faller("smallAsteroid", 0, 14)], bullets: [bullet("large", 1, 0)] });
  waitUntil(game, 5).thenState({ fallers: [], bullets: [], score: 0, armours: { standard: { life: 3 } } });
});

test("P6: every shot spends a round and starts in the plane's cell, with no delay", () => {
  staged({})
    .when(shoot)
    .when(shoot)
    .thenState({
      rounds: { small: 28 },
      bullets: [
        { x: 10, y: 12 },
        { x: 10, y: 12 },
      ],
    });
});

test("P7: switching goes small, large, medium, small, empty or not", () => {
  const game = staged({ rounds: { small: 0, large: 0, medium: 0 } });
  for (const cartridge of ["large", "medium", "small"]) game.when(switchAmmo).thenState({ cartridge });
});

test.each([
  ["small", 30, 1, [3, 6, 9, 12]],
  ["large", 10, 3, [5, 10]],
  ["medium", 20, 2, [4, 8, 12]],
])("P7: the %s cartridge has %i rounds of damage %i, which rise on ticks %j", (cartridge, rounds, damage, ticks) => {
  const game = staged({ cartridge })
    .when(shoot)
    .thenState({ rounds: { [cartridge]: rounds - 1 } });
  expect(ticksOf(waitUntil(game, 13), "bulletRose")).toEqual(ticks);
  staged({ fallers: [faller("largeAsteroid", 0, 5, 9)], bullets: [bullet(cartridge, 0, 5)] })
    .when(wait)
    .thenState({ fallers: [{ life: 9 - damage }] });
});

test("P8: each armour keeps its own life and cooldown", () => {
  const game = staged({
    fallers: [faller("smallAsteroid", 9, 12), faller("heavyCrate", 8, 12, 3), faller("standardCrate", 7, 11, 3)],
  });
  game
    .when(left)
    .when(left)
    .thenState({ armour: "heavy", armours: { standard: { life: 2 }, heavy: { life: 5 } } });
  game
    .when(useAbility)
    .when(left)
    .thenState({ armour: "standard", armours: { standard: { life: 2, readyAt: 1 }, heavy: { readyAt: 503 } } });
});

test("P8: life stays within 0 to 5", () => {
  expect(lifeOf(staged({ fallers: [faller("repair", 9, 12)] }, { armour: "heavy" }).when(left))).toBe(5);
  expect(lifeOf(staged({ life: 1, warning: laserOnPlane(1) }).when(wait))).toBe(0);
});

test.each([
  ["standard", "shieldRaised", 200],
  ["gunner", "burstBegan", 350],
  ["heavy", "bombArmed", 500],
])("P9: the ability of %s armour (%s) is ready again after %i ticks", (armour, event, cooldown) => {
  const { armours } = staged({}, { armour }).when(useAbility).state;
  const later = staged({ armours, tick: cooldown - 1 }, { armour })
    .when(useAbility)
    .when(useAbility);
  expect(ticksOf(later, event)).toEqual([1 + cooldown]);
});

test("P9: an effect survives a change of armour", () => {
  const game = staged({ fallers: [faller("gunnerCrate", 10, 11, 3)], warning: laserOnPlane(5) }).when(useAbility);
  waitUntil(game, 5).thenState({ armour: "gunner", armours: { gunner: { life: 3 } } });
});

test("P10: the shield covers twenty ticks, its own included, and lets repairs through", () => {
  const lifeAfterStrikeOn = (tick) => lifeOf(waitUntil(staged({ warning: laserOnPlane(tick) }).when(useAbility), tick));
  expect([1, 20, 21].map(lifeAfterStrikeOn)).toEqual([3, 3, 1]);
  expect(
    lifeOf(
      staged({ fallers: [faller("repair", 9, 12)] })
        .when(useAbility)
        .when(left),
    ),
  ).toBe(4);
});

test("P11: a burst adds ten rounds at once, and fires ten shots over ten ticks", () => {
  const game = staged({}, { armour: "gunner" })
    .when(useAbility)
    .thenState({ rounds: { small: 40 } });
  expect(ticksOf(waitUntil(game, 13), "bulletFired")).toEqual(
    [1, 1, 1, 2, 3, 4, 5, 7, 9, 10].map((delay) => 1 + delay),
  );
});

test("P11: a burst shot uses the position and cartridge of its moment, and is lost if that is empty", () => {
  const game = staged({ rounds: { small: 0, large: 1, medium: 9 } }, { armour: "gunner" });
  waitUntil(game.when(useAbility).when(left).when(switchAmmo), 13).thenState({
    rounds: { small: 7, large: 0 },
    burstShots: [],
  });
  expect(eventsOf(game, "bulletFired").map(({ cartridge, x }) => `${cartridge} ${x}`)).toEqual([
    "small 9",
    "small 9",
    "small 9",
    "large 9",
  ]);
});

test("P12: the bomb destroys every asteroid 17 ticks later, and spares supplies", () => {
  const game = staged({ fallers: [faller("largeAsteroid", 0, 0, 3), faller("repair", 1, 0)] }, { armour: "heavy" });
  expect(waitUntil(game.when(useAbility), 17).state.fallers).toHaveLength(3);
  game.when(wait).thenState({ fallers: [{ kind: "repair", life: 1 }] });
});

test("P13: an asteroid launches in row 0 every 14 ticks, and a supply every 87", () => {
  expect(waitUntil(untouchable(), 14).state.fallers).toMatchObject([{ y: 0 }]);
  const launches = eventsOf(waitUntil(untouchable(), 90), "fallerLaunched");
  expect(launches.map(({ tick, kind }) => [tick, kind.endsWith("Asteroid")])).toEqual([
    ...[14, 28, 42, 56, 70, 84].map((tick) => [tick, true]),
    [87, false],
  ]);
});

test("P13: a launch draws its template by weight, in table order, and then its column", () => {
  const rocks = ["smallAsteroid 1", "mediumAsteroid 2", "largeAsteroid 3"];
  const supplies = [
    "repair 1",
    "repair 1",
    "smallAmmo 1",
    "largeAmmo 1",
    "mediumAmmo 1",
    "standardCrate 3",
    "gunnerCrate 3",
    "heavyCrate 3",
  ];
  const launches = eventsOf(waitUntil(untouchable({ ticks: null }), 87 * 30), "fallerLaunched");
  const dice = createRandom("given");
  expect(launches.map(({ kind, life, x }) => [`${kind} ${life}`, x])).toEqual(
    launches.map(({ kind }) => [dice.pick(kind.endsWith("Asteroid") ? rocks : supplies), dice.int(0, 19)]),
  );
  expect(new Set(launches.map(({ kind }) => kind)).size).toBe(10);
});

test.each([
  ["smallAsteroid", 5, { score: 100, armours: { standard: { life: 2 } } }],
  ["mediumAsteroid", 5, { score: 200, armours: { standard: { life: 2 } } }],
  ["largeAsteroid", 7, { score: 300, armours: { standard: { life: 2 } } }],
  ["repair", 4, { score: 0, armours: { standard: { life: 4 } } }],
  ["smallAmmo", 4, { rounds: { small: 40 } }],
  ["largeAmmo", 4, { rounds: { large: 15 } }],
  ["mediumAmmo", 4, { rounds: { medium: 24 } }],
  ["gunnerCrate", 2, { armour: "gunner" }],
  ["heavyCrate", 2, { armour: "heavy" }],
])("P13: a %s falls its first row in %i ticks, and has its effect", (kind, ticks, effect) => {
  const game = waitUntil(staged({ fallers: [faller(kind, 10, 11)] }), ticks - 1).thenState({ fallers: [{ y: 11 }] });
  game.when(wait).thenState({ fallers: [], ...effect });
});

test("P14: the laser, if there is one, aims every 33 ticks and strikes nine ticks later", () => {
  const game = waitUntil(untouchable({ laser: true }), 80);
  expect(ticksOf(game, "laserAimed")).toEqual([33, 66]);
  expect(ticksOf(game, "laserStruck")).toEqual([42, 75]);
  expect(ticksOf(waitUntil(untouchable({ laser: false }), 80), "laserAimed")).toEqual([]);
});

test("P14: the laser aims at any column and the next, if that is on the board", () => {
  const aims = Array.from({ length: 300 }, (_, seed) =>
    staged({ tick: 32 }, { laser: true }, `${seed}`).when(wait).state.warning.columns.join(),
  );
  expect(new Set(aims)).toEqual(new Set([...Array.from({ length: 19 }, (_, x) => `${x},${x + 1}`), "19"]));
});

test("P14: the laser takes 2 life from a plane in either column, and touches nothing else", () => {
  const lifeIn = (x) => lifeOf(staged({ plane: { x, y: 3 }, warning: laserOnPlane(1) }).when(wait));
  expect([9, 10, 11, 12].map(lifeIn)).toEqual([3, 1, 1, 3]);
  staged({ warning: laserOnPlane(1), fallers: [faller("repair", 10, 0)], bullets: [bullet("small", 11, 5)] })
    .when(wait)
    .thenState({ fallers: [{}], bullets: [{}] });
});

test("P15: launches do not depend on commands", () => {
  const idle = waitUntil(untouchable({ laser: true }), 200);
  const busy = untouchable({ laser: true, armour: "gunner" });
  while (busy.state.tick < 200) busy.when([left, shoot, useAbility, switchAmmo][busy.state.tick % 4]);
  const launches = (game) => [
    ...eventsOf(game, "fallerLaunched").map(({ kind, x }) => [kind, x]),
    ...eventsOf(game, "laserAimed"),
  ];
  expect(launches(busy)).toEqual(launches(idle));
  expect(busy.match.draws).toBe(idle.match.draws);
});

test("P16: bullets are checked before the plane, and no other pairs interact", () => {
  const game = staged({
    fallers: [faller("smallAsteroid", 10, 11, 1, -4), faller("repair", 0, 0), faller("smallAsteroid", 0, 0)],
  });
  game.when(shoot).thenState({ score: 200, fallers: [{}, {}], armours: { standard: { life: 3 } } });
});

test("P17: each bullet, oldest first, hits the oldest faller left in its cell", () => {
  const game = staged({
    fallers: [faller("mediumAsteroid", 0, 5, 2), faller("largeAsteroid", 0, 5, 3)],
    bullets: [bullet("large", 0, 5), bullet("small", 0, 5)],
  });
  game.when(wait).thenState({ bullets: [], fallers: [{ kind: "largeAsteroid", life: 2 }] });
});

test("P17: a destroyed supply gives nothing", () => {
  staged({ fallers: [faller("smallAmmo", 9, 12)], bullets: [bullet("small", 9, 12)] })
    .when(left)
    .thenState({ fallers: [], rounds: { small: 30 } });
});

test("P18: fallers reach the plane oldest first, and an asteroid scores before it damages", () => {
  staged({ fallers: [faller("heavyCrate", 9, 12, 3), faller("largeAsteroid", 9, 12, 3)] })
    .when(left)
    .thenEvents([
      { type: "tickBegan" },
      { type: "planeMoved" },
      { type: "supplyCollected" },
      { type: "armourChanged" },
      { type: "fallerDestroyed", by: "plane", score: 300 },
      { type: "planeDamaged", life: 4 },
    ]);
});

test("P19: a tick goes command, burst, bomb, laser, bullets, fallers, launches, limit", () => {
  const tick = 14 * 29 * 33;
  const due = { tick: tick - 1, burstShots: [tick], bombAt: tick, warning: { columns: [0, 1], strikesAt: tick } };
  const pieces = { fallers: [faller("repair", 0, 0, 1, tick - 4)], bullets: [bullet("small", 1, 5, tick - 2)] };
  const game = staged({ ...due, ...pieces }, { laser: true, ticks: tick }).when(left);
  game.thenEvents([
    ...[
      "tickBegan",
      "planeMoved",
      "burstShotSpent",
      "bulletFired",
      "bombExploded",
      "laserStruck",
      "bulletRose",
      "fallerFell",
    ].map((type) => ({ type })),
    ...["fallerLaunched", "fallerLaunched", "laserAimed", "planeSurvived"].map((type) => ({ type })),
  ]);
  expect(game.state.fallers.map(({ kind }) => kind.endsWith("Asteroid"))).toEqual([false, true, false]);
});

test("P20: things that would swap cells collide", () => {
  const aboutToFall = (y) => faller("smallAsteroid", 10, y, 1, -4);
  staged({ fallers: [aboutToFall(4)], bullets: [bullet("small", 10, 5, -1)] })
    .when(wait)
    .thenState({ fallers: [], bullets: [] });
  expect(lifeOf(staged({ fallers: [aboutToFall(11)] }).when(move("up")))).toBe(2);
});

test("P21: every hit scores 100, and an asteroid's points come once, however it is destroyed", () => {
  const large = (x, y) => faller("largeAsteroid", x, y, 3);
  staged({ fallers: [faller("heavyCrate", 0, 5, 3)], bullets: [bullet("large", 0, 5)] })
    .when(wait)
    .thenState({ score: 100 });
  staged({ fallers: [large(0, 5)], bullets: Array(3).fill(bullet("medium", 0, 5)) })
    .when(wait)
    .thenState({ score: 500, bullets: [{}] });
  staged({ fallers: [large(0, 5)], bombAt: 1 })
    .when(wait)
    .thenState({ score: 300 });
  staged({ fallers: [large(9, 12)] })
    .when(left)
    .thenState({ score: 300 });
});

test("P22: the game ends the instant life reaches 0, even on the last tick", () => {
  const game = staged(
    { life: 1, fallers: [faller("smallAsteroid", 9, 12), faller("repair", 9, 12)], bombAt: 1 },
    { ticks: 1 },
  );
  game
    .when(left)
    .thenOutcome({ winners: [], scores: [100] })
    .thenState({ fallers: [{ kind: "repair" }], bombAt: 1 });
  game.when(wait).thenRefused("game-over");
});

test("P23: a plane that lasts to the limit wins, with its score", () => {
  staged({ score: 700 }, { ticks: 2 })
    .when(wait)
    .thenOutcome(undefined)
    .when(wait)
    .thenOutcome({ winners: [0], scores: [700] });
  staged({ tick: 1799 })
    .when(wait)
    .thenOutcome({ winners: [0] });
  staged({ tick: 1799 }, { ticks: null }).when(wait).thenOutcome(undefined);
});

test.each([
  [{ ticks: 0 }, "ticks"],
  [{ ticks: 1.5 }, "ticks"],
  [{ laser: "yes" }, "laser"],
  [{ armour: "light" }, "armour"],
  [{ armor: "heavy" }, 'Did you mean "armour"'],
])("the setup %j is refused, naming the field", (setup, field) => {
  expect(() => given(asteroids, setup)).toThrow(field);
});
