import skirmish from "@turnlog/fixtures/skirmish";
import { toy } from "@turnlog/fixtures/toy";
import { createElement } from "react";
import stringWidth from "string-width";
import { sceneOf, startMatch } from "turnlog";
import { builtInGames } from "turnlog/games";
import { expect, test } from "vitest";
import { Camera } from "../src/scene/camera.ts";
import { PanelScroll } from "../src/scene/panels.tsx";
import { SceneView } from "../src/scene/scene-view.tsx";
import { run, textOf, wrap } from "../src/text/row.ts";
import { Pane } from "../src/widgets/pane.tsx";
import { openScreens, recordOf, viewerOf } from "./support/screens.ts";

const SIZES = [
  [30, 9],
  [47, 15],
  [80, 23],
  [140, 44],
  [250, 70],
];

/** The lines of a scene, drawn with no log. */
async function draw(scene, { controls = newControls(), cursor, width = 80 } = {}) {
  const element = createElement(Pane, {}, createElement(SceneView, { scene, controls, cursor, log: null }));
  const { text } = await openScreens(() => ({ element, close() {} }), { width, height: 18 });
  return text().split("\n");
}

const newControls = () => ({ camera: new Camera(), panelScroll: new PanelScroll() });

test.each(builtInGames.map((game) => [game.name, game]))("%s fills every size of screen exactly", async (_, game) => {
  const viewer = await viewerOf(game, await recordOf(game, { maxSteps: 30 }));
  expect(await viewer.press("end")).not.toMatch(/[←→↑↓][╮╯]|… \d+ more|cannot be drawn/);
  for (const key of ["up", "t", "?"]) {
    await viewer.press(key);
    for (const [width, height] of SIZES) {
      const lines = (await viewer.resize({ width, height })).split("\n");
      expect(lines).toHaveLength(height);
      expect(Math.max(...lines.map((line) => stringWidth(line)))).toBe(width);
      expect(lines.join()).not.toContain("cannot be drawn");
    }
  }
});

test("each kind of mark, the cursor and both kinds of wall are drawn with characters", async () => {
  const marks = ["actor", "target", "reach", "danger"].map((kind, x) => ({ x, y: 0, kind }));
  const walls = [
    { x: 0, y: 1, side: "right" },
    { x: 2, y: 0, side: "bottom" },
  ];
  const lines = await draw({ grid: { width: 4, height: 2, cells: [], marks, walls } }, { cursor: { x: 3, y: 1 } });
  expect(lines.slice(1, 4)).toEqual(["│[·] (·) :·: !·!│", "│        ━━━    │", "│ · ┃ ·   ·  >·<│"]);
});

test("a cell within reach still shows its danger", async () => {
  const marks = [0, 1].flatMap((x) => ["danger", x === 0 ? "reach" : "target"].map((kind) => ({ x, y: 0, kind })));
  expect((await draw({ grid: { width: 2, height: 1, cells: [], marks } }))[1]).toBe("│:·! (·)│");
});

const HEXES = {
  width: 3,
  height: 3,
  tiling: "hex",
  labels: "letters",
  cells: [{ x: 1, y: 1, text: "K" }],
  terrain: [0, 2].map((x) => ({ x, y: 2, text: "^" })),
  marks: [{ x: 0, y: 1, kind: "reach" }],
  fog: [0, 1, 2].map((y) => ({ x: 2, y })),
};

test("hexes are outlined, with their odd rows shifted, and fog lets the terrain show", async () => {
  expect((await draw({ grid: HEXES }, { cursor: { x: 1, y: 1 } })).slice(0, 9)).toEqual([
    " ╭──a───b───c────╮",
    " │ ╱ ╲ ╱ ╲ ╱ ╲   │",
    "1││   │   │░░░│  │",
    " │ ╲ ╱ ╲ ╱ ╲ ╱ ╲ │",
    "2│  │: :│>K<│░░░││",
    " │ ╱ ╲ ╱ ╲ ╱ ╲ ╱ │",
    "3││ ^ │   │░^░│  │",
    " │ ╲ ╱ ╲ ╱ ╲ ╱   │",
    " ╰───────────────╯",
  ]);
});

test.each([1, 2, 3])("hexes of %i characters keep the border straight at any size, panned too", async (cellWidth) => {
  for (const side of [3, 9, 60]) {
    const grid = { ...HEXES, width: side, height: side, cellWidth };
    const lines = (await draw({ grid }, { cursor: { x: side - 2, y: side - 2 } })).filter(Boolean);
    expect(new Set(lines.map((line) => stringWidth(line))).size).toBe(1);
    expect(lines.join("")).toMatch(/>.+<.*[╯↓]$/);
  }
});

test("wide characters, emoji and control characters keep a grid's border straight", async () => {
  const cells = ["龍", "🦙", "👩‍👩‍👧", "e\u0301", "龍龍", "\u001b[31m", "a龍"].map((text, y) => ({ x: 0, y, text }));
  const lines = (await draw({ grid: { width: 2, height: cells.length, cellWidth: 2, cells } })).filter(Boolean);
  expect(new Set(lines.map((line) => stringWidth(line))).size).toBe(1);
  expect(lines.join("")).not.toContain("\u001b");
});

test("the help over wide characters keeps every row within the screen", async () => {
  const game = toy({ scene: () => ({ panels: [{ title: "龍", lines: Array(30).fill("龍".repeat(40)) }] }) });
  const viewer = await viewerOf(game, await recordOf(game, { maxSteps: 1 }));
  const lines = (await viewer.press("?")).split("\n");
  expect(lines.filter((line) => stringWidth(line) > 80)).toEqual([]);
  expect(lines.join()).toContain("Help: the keys");
});

test("a large map pans to the actor, and by hand until the actor moves", async () => {
  const controls = newControls();
  const at = (x, y) => ({
    grid: { width: 100, height: 100, cells: [{ x, y, text: "@" }], marks: [{ x, y, kind: "actor" }] },
  });
  expect((await draw(at(90, 70), { controls })).join("\n")).toMatch(/↑[\s\S]*←[\s\S]*\[@\][\s\S]*↓/);
  controls.camera.pan({ x: -50, y: 0 });
  expect((await draw(at(90, 70), { controls })).join()).not.toContain("@");
  expect((await draw(at(91, 70), { controls })).join()).toContain("[@]");
});

test("a card game keeps its panels in the room that a menu leaves", async () => {
  const hand = { title: "Hand", cards: Array(13).fill({ text: "10♥" }) };
  const scene = { hands: [hand, hand], panels: [{ title: "Scores", lines: ["North 26"] }] };
  expect((await draw(scene, { width: 44 }))[1]).toMatch(/^10♥ 10♥ .* North 26$/);
});

test("hands too tall for cards become lists, and a card without text stays face down", async () => {
  const hand = { title: "Hand", cards: [{ text: "A♠", marked: true }, {}] };
  expect((await draw({ hands: [hand] }))[2]).toBe("║A♠ ║│░░░│");
  expect((await draw({ hands: Array(6).fill(hand) }))[1]).toBe("[A♠] ░░");
});

test("a kit game with no scene is a table, with the viewer's hand in boxes and each card's text beside it", async () => {
  const text = (await draw(sceneOf(skirmish, startMatch(skirmish, { seed: "1" }).state, 0), { width: 100 })).join("\n");
  expect(text).toMatch(
    /── Seat 1 {2}Hit points 15 +Hand: ░░ ░░ ░░ ░░.*Deck: ░░ ×15.*── Seat 0 \(you\).*│Stone golem│/s,
  );
  expect(text).toContain("Deals 2 damage each turn.");
});

test("a malformed scene is reported in its place", async () => {
  expect((await draw({ grid: { width: 2, height: 2 } })).join(" ")).toContain("scene cannot be drawn");
});

test("text wraps at spaces, but not within coordinates, and is cut after the last row", () => {
  expect(wrap([run("moves to (3, 4) and then a long way on")], 13, 2).map(textOf)).toEqual([
    "moves to",
    "(3, 4) and t…",
  ]);
});
