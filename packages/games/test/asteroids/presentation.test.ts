import { narrate } from "turnlog";
import { asteroids } from "turnlog/games";
import { expect, test } from "vitest";
import { bullet, faller, move, shoot, staged, switchAmmo, useAbility, wait } from "./stage.ts";

const sceneOf = ({ match }) => asteroids.scene(match.state, 0, match.steps.at(-1)?.events ?? []);
const textAt = (game, x, y) => sceneOf(game).grid.cells.findLast((cell) => cell.x === x && cell.y === y)?.text;
const textOf = (line) => line.map((part) => (typeof part === "string" ? part : (part.text ?? ""))).join("");

function logOf(game, command) {
  const before = game.state;
  const { command: words, events } = narrate(asteroids, before, game.when(command).match.steps.at(-1));
  return [words, ...events.map(({ text }) => text)];
}

test("each armour has its own look", () => {
  expect(["standard", "gunner", "heavy"].map((armour) => textAt(staged({}, { armour }), 10, 12))).toEqual([
    "A",
    "Y",
    "W",
  ]);
});

test("the panels show the worn armour, its cooldown, and the selected cartridge", () => {
  const [armours, cartridges] = sceneOf(staged({}).when(useAbility).when(switchAmmo).when(shoot)).panels;
  expect(armours.lines.map(textOf)).toEqual([
    ">A standard  3 shield 197",
    " Y gunner    3 burst ready",
    " W heavy     5 bomb ready",
  ]);
  expect(cartridges.lines.map(textOf)[1]).toBe(">| large   9 rounds, damage 3");
});

test("the laser's warning fills its columns and counts down, and then the beam shows", () => {
  const game = staged({ warning: { columns: [3, 4], strikesAt: 2 } }).when(wait);
  expect([2, 3, 4, 5].map((x) => textAt(game, x, 14))).toEqual([undefined, "!", "!", undefined]);
  expect(sceneOf(game).grid.marks.filter(({ kind }) => kind === "danger")).toHaveLength(30);
  expect(textOf(sceneOf(game).status)).toContain("Laser in 1: columns 3 and 4");
  expect(textAt(game.when(wait), 3, 0)).toBe("#");
  expect(textAt(game.when(wait), 3, 0)).toBeUndefined();
});

test("the log tells of hits, leaves out mere motion, and says why a command did nothing", () => {
  const game = staged({
    plane: { x: 0, y: 12 },
    fallers: [faller("smallAsteroid", 5, 4)],
    bullets: [bullet("small", 5, 5, -1)],
  });
  expect(logOf(game, move("left"))).toEqual([
    "Move left (at the edge)",
    "A bullet hits a small asteroid at (5, 4): +100.",
    "A small asteroid is shot down: +100.",
  ]);
  expect(textAt(game, 5, 4)).toBe("*");
  expect(logOf(game, move("right"))).toEqual(["Move right"]);
});

test("the arrows, space, q and r give every command but the wait", () => {
  const { actions } = asteroids.controls.prompt({ view: staged({}).state });
  expect(Object.fromEntries(actions.map(({ key, command }) => [key, command]))).toEqual({
    left: move("left"),
    right: move("right"),
    up: move("up"),
    down: move("down"),
    space: shoot,
    q: switchAmmo,
    r: useAbility,
  });
});

test("evaluate ranks a win over play over a loss, and a good shot over a wasted one", () => {
  const overhead = { fallers: [faller("smallAsteroid", 10, 3)] };
  const ranked = [
    staged({ score: 1_000_000, life: 1, warning: { columns: [10], strikesAt: 1 } }).when(wait),
    staged({ life: 1 }),
    staged({}).when(shoot),
    staged({}).when(wait),
    staged(overhead).when(wait),
    staged(overhead).when(shoot),
    staged({ score: 1_000_000 }),
    staged({}, { ticks: 1 }).when(wait),
  ].map((game) => asteroids.evaluate(game.state, 0));
  expect(ranked).toEqual([...new Set(ranked)].sort((a, b) => a - b));
});
