import seedrandom from "seedrandom";
import { createRandom } from "turnlog";
import { expect, test } from "vitest";
import { Stream } from "../src/random.ts";

const times = (count, draw) => Array.from({ length: count }, draw);

// Stored records go on from these streams, so the vectors may never change.
test.each([
  ["42", [2232694636, 3524054855, 2787582759, 203225863]],
  ["1", [1761426538, 2276124579, 2155721822, 2966591076]],
  ["11", [963720812, 1710683822, 2552828693, 3872259924]],
  ["", [1097171915, 3687445303, 983452716, 3565971380]],
  ["ñandú 🦙", [1970849034, 1950455979, 842941890, 663084974]],
])("the seed %j gives its pinned draws", (seed, words) => {
  const random = createRandom(seed);
  expect(times(4, () => random.float() * 2 ** 32)).toEqual(words);
});

test("int, pick, weighted and shuffle give their pinned results", () => {
  const random = createRandom("42");
  expect({
    int: times(8, () => random.int(1, 6)),
    pick: times(4, () => random.pick(["a", "b", "c"])),
    weighted: times(4, () => random.weighted([1, 2, 7], (weight) => weight)),
    shuffle: random.shuffle([1, 2, 3, 4, 5, 6]),
  }).toEqual({
    int: [4, 5, 4, 1, 1, 3, 3, 5],
    pick: ["b", "c", "a", "a"],
    weighted: [7, 7, 7, 7],
    shuffle: [6, 3, 2, 5, 1, 4],
  });
});

test("the stream is seedrandom's xor4096", () => {
  const [ours, theirs] = [createRandom("any seed"), seedrandom.xor4096("any seed")];
  expect(times(500, () => ours.float())).toEqual(times(500, () => theirs()));
});

test("each method takes one draw, and shuffle one fewer than its items, which it leaves alone", () => {
  const stream = new Stream("1");
  const items = Object.freeze([1, 2, 3, 4]);
  const draws = [
    () => stream.float(),
    () => stream.int(5, 5),
    () => stream.pick(items),
    () => stream.weighted(items, (item) => item),
    () => stream.shuffle(items),
  ].map((draw) => [draw(), stream.draws][1]);
  expect(draws).toEqual([1, 2, 3, 4, 7]);
});

test("weighted follows the weights and never picks a zero", () => {
  const random = createRandom("weights");
  const picks = times(8000, () => random.weighted([0, 1, 3], (weight) => weight));
  expect(picks).not.toContain(0);
  expect(picks.filter((pick) => pick === 3).length / picks.length).toBeCloseTo(0.75, 1);
});

test("a position is all that it takes to go on, forwards or backwards", () => {
  const stream = new Stream("7");
  const all = times(300, () => stream.float());
  const middle = stream.copyAt(100);
  expect([middle.float(), middle.copyAt(250).float(), middle.copyAt().float()]).toEqual([all[100], all[250], all[101]]);
  expect(new Stream("7", 299).float()).toBe(all[299]);
});

test("a draw that cannot be made is an error, and costs nothing", () => {
  const stream = new Stream("1");
  expect(() => stream.int(3, 1)).toThrow("random.int(3, 1)");
  expect(() => stream.int(0, 1.5)).toThrow("whole numbers");
  expect(() => stream.pick([])).toThrow("at least one item");
  expect(() => stream.weighted([0], (weight) => weight)).toThrow("above 0");
  expect(stream.draws).toBe(0);
});
