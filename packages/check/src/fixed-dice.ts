import { quote, sameJson } from "@turnlog/base";
import type { Random } from "@turnlog/engine";

/** Dice that give the results in `results`, taking each off the list, and then go on as `random` would. */
export function fixedDice(results: unknown[], random: Random): Random {
  /** `find` gives what the rule gets for a result, or nothing if the roll could never come out so. */
  function next<Result>(call: string, find: (result: unknown) => Result[]): Result {
    const result = results.shift();
    const found = find(result);
    if (found.length > 0) return found[0];
    throw new RangeError(`The next of the given dice is ${quote(result)}, which random.${call} cannot give.`);
  }
  const number = (call: string, fits: (value: number) => boolean): number =>
    next(call, (result) => (typeof result === "number" && fits(result) ? [result] : []));
  const oneOf = <Item>(call: string, items: readonly Item[]): Item =>
    next(call, (result) => items.filter((item) => sameJson(item, result)));

  const fixed: Random = {
    float: () => number("float()", (value) => value >= 0 && value < 1),
    int: (min, max) =>
      number(`int(${min}, ${max})`, (value) => Number.isInteger(value) && value >= min && value <= max),
    pick: (items) => oneOf(`pick(${quote(items)})`, items),
    weighted: (items, weightOf) =>
      oneOf(
        `weighted(${quote(items)})`,
        items.filter((item) => weightOf(item) > 0),
      ),
    shuffle: (items) => next(`shuffle(${quote(items)})`, (result) => startingWith(result, items)),
  };
  const dice = (): Random => (results.length > 0 ? fixed : random);
  return {
    float: () => dice().float(),
    int: (min, max) => dice().int(min, max),
    pick: (items) => dice().pick(items),
    weighted: (items, weightOf) => dice().weighted(items, weightOf),
    shuffle: (items) => dice().shuffle(items),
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
