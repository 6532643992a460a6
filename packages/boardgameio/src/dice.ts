import type { Random } from "@turnlog/engine";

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
      D4: (count?: number) => Die(4, count),
      D6: (count?: number) => Die(6, count),
      D8: (count?: number) => Die(8, count),
      D10: (count?: number) => Die(10, count),
      D12: (count?: number) => Die(12, count),
      D20: (count?: number) => Die(20, count),
      Die,
      Number: () => random.float(),
      Shuffle: (items: readonly unknown[]) => random.shuffle(items),
      // The plugin that this one replaces is still asked to save its state.
      _private: { getState: () => ({}) },
    };
  },
};
