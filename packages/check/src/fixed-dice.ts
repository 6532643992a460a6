import { quote, sameJson } from "@turnlog/base";
import type { Random } from "@turnlog/engine";

/** Dice that give the results in `results`, taking each off the list, and then go on as `random` would. */
export function fixedDice(results: unknown[], random: Random): Random {
  /** `find` gives what the rule gets for a result, or nothing if the roll could never come out so. */
  function roll<Result>(call: string, fair: () => Result, find: (result: unknown) => Result[]): Result {
    if (results.length === 0) return fair();
    const result = results.shift();
    const found = find(result);
    if (found.length > 0) return found[0];
    throw new RangeError(`The next of the given dice is ${quote(result)}, which random.${call} cannot give.`);
  }
  const ifNumber = (result: unknown, fits: (value: number) => boolean): number[] =>
    typeof result === "number" && fits(result) ? [result] : [];

  return {
    float: () =>
      roll(
        "float()",
        () => random.float(),
        (result) => ifNumber(result, (value) => value >= 0 && value < 1),
      ),
    int: (min, max) =>
      roll(
        `int(${min}, ${max})`,
        () => random.int(min, max),
        (result) => ifNumber(result, (value) => Number.isInteger(value) && value >= min && value <= max),
      ),
    pick: (items) =>
      roll(
        `pick(${quote(items)})`,
        () => random.pick(items),
        (result) => items.filter((item) => sameJson(item, result)),
      ),
    weighted: (items, weightOf) =>
      roll(
        `weighted(${quote(items)})`,
        () => random.weighted(items, weightOf),
        (result) => items.filter((item) => sameJson(item, result) && weightOf(item) > 0),
      ),
    shuffle: (items) =>
      roll(
        `shuffle(${quote(items)})`,
        () => random.shuffle(items),
        (result) => startingWith(result, items),
      ),
  };
}

/** The order of the items that begins with some of them, if they are all there. The others stay as they are. */
function startingWith<Item>(first: unknown, items: readonly Item[]): Item[][] {
  if (!Array.isArray(first)) return [];
  const rest = [...items];
  const taken = first.flatMap((wanted) => {
    const index = rest.findIndex((item) => sameJson(item, wanted));
    return index < 0 ? [] : rest.splice(index, 1);
  });
  return taken.length === first.length ? [[...taken, ...rest]] : [];
}
