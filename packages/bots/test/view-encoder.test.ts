import { startSimulation } from "turnlog";
import { connectFour, kuhnPoker } from "turnlog/games";
import { expect, test } from "vitest";
import { inferLayout, MAX_INPUTS } from "../src/learning/infer-layout.ts";
import { viewEncoderFor } from "../src/learning/sample-views.ts";
import { ViewEncoder } from "../src/learning/view-encoder.ts";

function encoderOf(views, players = 1, enums = []) {
  const samples = views.map((value) => ({ value, seat: 0 }));
  return new ViewEncoder(inferLayout(samples, players, enums), players);
}

test("a game's encoder is the same every time, and tells positions apart", () => {
  const encoder = viewEncoderFor(connectFour);
  expect(viewEncoderFor(connectFour).layout).toEqual(encoder.layout);
  const encodings = [0, 1, 2, 3, 4, 5, 6].map((column) => {
    const position = startSimulation(connectFour);
    position.apply(0, { type: "drop", column });
    return encoder.encode(position.view(1), 1).join();
  });
  expect(new Set(encodings).size).toBe(7);
});

test("a hand is counted, and a card that the schema lists has an input before it is ever seen", () => {
  const encoder = encoderOf([{ hand: ["ace"] }, { hand: [] }], 1, [["ace", "king"]]);
  expect([...encoder.encode({ hand: ["king", "ace", "king"] }, 0)]).toEqual([1, 3, 1, 2]);
});

test("a pile that is face down has one input, for its size", () => {
  const encoder = encoderOf([{ deck: Array(40).fill(null) }, { deck: [] }]);
  expect([...encoder.encode({ deck: Array(30).fill(null) }, 0)]).toEqual([1, 0.75]);
});

test("seats are counted from the viewer's", () => {
  const views = [
    { coins: [20, 0], turn: 0 },
    { coins: [0, 20], turn: 1 },
  ];
  const encoder = encoderOf(views, 2);
  expect([...encoder.encode({ coins: [10, 5], turn: 0 }, 0)]).toEqual([1, 0, 0.5, 0.25, 0, 1, 0]);
  expect([...encoder.encode({ coins: [5, 10], turn: 1 }, 1)]).toEqual([0, 1, 0.5, 0.25, 1, 1, 0]);
});

test("a view of any other shape fills the same inputs with finite numbers, and no others", () => {
  const encoder = viewEncoderFor(kuhnPoker);
  for (const view of [{}, [], { cards: 7, stakes: [1e300, Number.NaN, 3], turn: "me", winner: [[]] }]) {
    const inputs = encoder.encode(view, 1, new Float32Array(encoder.size + 2).fill(9), 1);
    expect(inputs.every(Number.isFinite)).toBe(true);
    expect([inputs[0], inputs.at(-1)]).toEqual([9, 9]);
  }
});

test("a huge view is encoded in less detail", () => {
  const cells = (shift) => Array.from({ length: 1000 }, (_, index) => ({ kind: `kind ${(index + shift) % 12}` }));
  expect(encoderOf([{ cells: cells(0) }, { cells: cells(1) }]).size).toBeLessThan(MAX_INPUTS);
});
