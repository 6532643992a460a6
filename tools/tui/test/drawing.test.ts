import stringWidth from "string-width";
import { builtInGames } from "turnlog/games";
import { expect, test } from "vitest";
import { SceneView } from "../src/scene/scene-view.ts";
import { overlay } from "../src/text/block.ts";
import { fit, run, textOf, wrap } from "../src/text/row.ts";
import { recordOf, viewerOf } from "./support/screens.ts";

const SIZES = [
  [30, 9],
  [47, 15],
  [80, 23],
  [140, 44],
  [250, 70],
];

function draw(scene, { sceneView = new SceneView(), cursor, width = 80 } = {}) {
  return sceneView
    .draw(scene, () => [], { width, height: 18 }, { shaded: false, cursor })
    .map((row) => textOf(row).trimEnd());
}

test.each(builtInGames.map((game) => [game.name, game]))("%s fills every size of screen exactly", async (_, game) => {
  const viewer = viewerOf(game, await recordOf(game, { maxSteps: 30 }));
  expect(viewer.press("end")).not.toMatch(/[←→↑↓][╮╯]|… \d+ more|cannot be drawn/);
  for (const key of ["up", "t", "?"]) {
    viewer.press(key);
    for (const [width, height] of SIZES) {
      const lines = viewer.rows({ width, height }).map(textOf);
      expect(lines).toHaveLength(height);
      expect(Math.max(...lines.map((line) => stringWidth(line)))).toBe(width);
      expect(lines.join()).not.toContain("cannot be drawn");
    }
  }
});

test("each kind of mark, the cursor and both kinds of wall are drawn with characters", () => {
  const marks = ["actor", "target", "reach", "danger"].map((kind, x) => ({ x, y: 0, kind }));
  const walls = [
    { x: 0, y: 1, side: "right" },
    { x: 2, y: 0, side: "bottom" },
  ];
  const lines = draw({ grid: { width: 4, height: 2, cells: [], marks, walls } }, { cursor: { x: 3, y: 1 } });
  expect(lines.slice(1, 4)).toEqual(["│[·] (·) :·: !·!│", "│        ━━━    │", "│ · ┃ ·   ·  >·<│"]);
});

test("wide characters, emoji and control characters keep a grid's border straight", () => {
  const cells = ["龍", "🦙", "👩‍👩‍👧", "e\u0301", "龍龍", "\u001b[31m", "a龍"].map((text, y) => ({ x: 0, y, text }));
  const lines = draw({ grid: { width: 2, height: cells.length, cellWidth: 2, cells } }).filter(Boolean);
  expect(new Set(lines.map((line) => stringWidth(line))).size).toBe(1);
  expect(lines.join("")).not.toContain("\u001b");
});

test("a box over wide characters keeps every row's width", () => {
  const under = ["", "a"].flatMap((start) => Array(3).fill(fit([run(start + "龍".repeat(20))], 30)));
  const widths = overlay(under, "Box", [[run("text")], [run("more")]]).map((row) => stringWidth(textOf(row)));
  expect(widths).toEqual(Array(6).fill(30));
});

test("a large map pans to the actor, and by hand until the actor moves", () => {
  const sceneView = new SceneView();
  const at = (x, y) => ({
    grid: { width: 100, height: 100, cells: [{ x, y, text: "@" }], marks: [{ x, y, kind: "actor" }] },
  });
  expect(draw(at(90, 70), { sceneView }).join("\n")).toMatch(/↑[\s\S]*←[\s\S]*\[@\][\s\S]*↓/);
  sceneView.camera.pan({ x: -50, y: 0 });
  expect(draw(at(90, 70), { sceneView }).join()).not.toContain("@");
  expect(draw(at(91, 70), { sceneView }).join()).toContain("[@]");
});

test("a card game keeps its panels in the room that a menu leaves", () => {
  const hand = { title: "Hand", cards: Array(13).fill({ text: "10♥" }) };
  const scene = { hands: [hand, hand], panels: [{ title: "Scores", lines: ["North 26"] }] };
  expect(draw(scene, { width: 44 })[1]).toMatch(/^10♥ 10♥ .* North 26$/);
});

test("hands too tall for cards become lists, and a card without text stays face down", () => {
  const hand = { title: "Hand", cards: [{ text: "A♠", marked: true }, {}] };
  expect(draw({ hands: [hand] })[2]).toBe("║A♠ ║│░░░│");
  expect(draw({ hands: Array(6).fill(hand) })[1]).toBe("[A♠] ░░");
});

test("a malformed scene is reported in its place", () => {
  expect(draw({ grid: { width: 2, height: 2 } }).join(" ")).toContain("scene cannot be drawn");
});

test("text wraps at spaces, but not within coordinates, and is cut after the last row", () => {
  expect(wrap([run("moves to (3, 4) and then a long way on")], 13, 2).map(textOf)).toEqual([
    "moves to",
    "(3, 4) and t…",
  ]);
});
