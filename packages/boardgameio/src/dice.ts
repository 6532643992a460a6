import type { Random } from "@turnlog/engine";

const NAMED_DICE = [4, 6, 8, 10, 12, 20];

/** Replaces boardgame.io's random plugin with one that rolls turnlog's dice, which it is given as the seed. */
export const dicePlugin = {
  name: "random",
  api: ({ data: { seed: random } }: { data: { seed: Random } }) => {
    // boardgame.io rolls a die of any size, even the 0 of an empty list.
    const roll = (sides: number): number =>
      Number.isInteger(sides) && sides > 0 ? random.int(1, sides) : Math.floor(random.float() * sides) + 1;
    const Die = (sides = 6, count?: number): number | number[] =>
      count === undefined ? roll(sides) : Array.from({ length: count }, () => roll(sides));
    return {
      ...Object.fromEntries(NAMED_DICE.map((sides) => [`D${sides}`, (count?: number) => Die(sides, count)])),
      Die,
      Number: () => random.float(),
      Shuffle: (items: readonly unknown[]) => random.shuffle(items),
      // The plugin that this one replaces is still asked to save its state.
      _private: { getState: () => ({}) },
    };
  },
};
