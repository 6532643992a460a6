import { cellControls, grid } from "turnlog/grid";
import { expect, test } from "vitest";

const map = grid("square4", 3, 3);
const controls = cellControls(map, ["from", "to", "target"]);
const legal = [
  { type: "move", from: 0, to: 1 },
  { type: "move", from: 0, to: 3 },
  { type: "jump", from: 0, to: 3 },
  { type: "shoot", from: 0, target: 2 },
  { type: "digIn", from: 8 },
  { type: "drop", to: 6 },
  { type: "endTurn" },
];

/** Clicks some cells. Gives the command that the last click sends, and else the prompt that follows. */
const clicking = (...cells) => clickingAmong(legal, cells);

function clickingAmong(legal, cells, describe?) {
  let selection = {};
  const promptAt = (cell) =>
    controls.prompt({ view: {}, player: 0, legal, cursor: map.point(cell), selection, describe });
  for (const cell of cells) {
    const action = promptAt(cell).actions.find(({ key }) => key === "enter");
    if (action?.command) return action.command;
    selection = action?.select ?? selection;
  }
  const { marks, actions, text } = promptAt(cells.at(-1) ?? 0);
  return {
    text,
    marks: marks.map((mark) => `${mark.kind} ${map.cellAt(mark)}`),
    keys: actions.filter(({ keyOnly }) => !keyOnly).map(({ key, label }) => `${key} ${label}`),
    tab: actions.find(({ key }) => key === "tab")?.cursor,
  };
}

test("a piece is selected, its reach is shown, and a target sends the command", () => {
  expect(clicking()).toMatchObject({ marks: ["reach 0", "reach 8", "reach 6"], keys: ["t end turn"] });
  expect(clicking(0)).toEqual({
    text: "From a1, pick a marked cell.",
    marks: ["reach 1", "reach 3", "target 2", "actor 0"],
    keys: [],
    tab: map.point(1),
  });
  expect([clicking(0, 1), clicking(0, 2), clicking(6)]).toEqual([legal[0], legal[3], legal[5]]);
});

test("commands that the cells do not tell apart get keys, and a first click on a piece sends nothing", () => {
  expect(clicking(0, 3)).toMatchObject({ text: "From a1 to a2, pick an action.", keys: ["m move", "1 jump"] });
  expect(clicking(8).keys).toEqual(["i dig in"]);
});

test("another piece takes the selection, and any other cell drops it", () => {
  expect(clicking(0, 8)).toEqual(clicking(8));
  expect(clicking(0, 4).marks).toEqual(clicking().marks);
  expect(clicking(0, 0).marks).toEqual(clicking().marks);
});

const alone = [...legal.slice(0, 4), { type: "digIn", from: 0 }, { type: "endTurn" }];

test("the only piece that can act is selected already, and no command is out of reach", () => {
  expect(clickingAmong(alone, [])).toMatchObject({
    text: "From a1, pick a marked cell or an action.",
    marks: ["reach 1", "reach 3", "target 2", "actor 0"],
    keys: ["i dig in", "t end turn"],
  });
  expect([clickingAmong(alone, [1]), clickingAmong(alone, [0, 1])]).toEqual([legal[0], legal[0]]);
  expect(clickingAmong(alone, [3]).keys).toEqual(["m move", "1 jump"]);
  expect(clickingAmong(alone, [3, 4]).keys).toEqual(["i dig in", "t end turn"]);
});

test("a piece that can pick its own cell must be selected first", () => {
  const stay = { type: "move", from: 0, to: 0 };
  expect(clickingAmong([stay, ...alone], [0]).text).toMatch(/^From a1/);
  expect(clickingAmong([stay, ...alone], [0, 0])).toEqual(stay);
});

test("the cursor starts on a piece that can act, or else in the middle", () => {
  expect(controls.cursor({}, 0, legal.slice(4))).toEqual(map.point(8));
  expect(controls.cursor({}, 0, legal.slice(5))).toEqual(map.point(4));
});

test("a command without cells is offered in the game's words", () => {
  expect(clickingAmong(alone, [], () => "Take a Rest").keys).toEqual(["i dig in", "r Take a Rest"]);
});
