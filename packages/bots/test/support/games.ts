import { defineGame, z } from "turnlog";

/** One seat guesses a die, `rounds` times. */
export const guessTheDie = defineGame({
  name: "guess-the-die",
  rulesVersion: 1,
  schemas: {
    setup: z.strictObject({ rounds: z.int().default(1) }),
    command: z.strictObject({ type: z.literal("guess"), face: z.int() }),
    event: z.object({ type: z.literal("rolled"), right: z.boolean() }),
  },
  players: () => 1,
  start: ({ rounds }) => ({ left: rounds, right: 0 }),
  active: () => [0],
  legal: () => [1, 2, 3, 4, 5, 6].map((face) => ({ type: "guess", face })),
  refuse: () => undefined,
  resolve: ({ random, emit }, { face }) => emit({ type: "rolled", right: random.int(1, 6) === face }),
  reduce(state, { right }) {
    state.left--;
    if (right) state.right++;
  },
  outcome: ({ left, right }) => (left === 0 ? { winners: right > 0 ? [0] : [], scores: [right] } : undefined),
});

/** Each seat names a number from 0 to 2, all at once and in the open. The highest wins. */
export const highestNumber = defineGame({
  name: "highest-number",
  rulesVersion: 1,
  schemas: {
    setup: z.strictObject({ players: z.int().default(2) }),
    command: z.strictObject({ type: z.literal("name"), number: z.int() }),
    event: z.object({ type: z.literal("named"), player: z.int(), number: z.int() }),
  },
  players: ({ players }) => players,
  start: ({ players }) => ({ numbers: Array(players).fill(null) }),
  active: ({ numbers }) => numbers.flatMap((number, seat) => (number === null ? [seat] : [])),
  legal: () => [0, 1, 2].map((number) => ({ type: "name", number })),
  refuse: () => undefined,
  resolve: ({ player, emit }, { number }) => emit({ type: "named", player, number }),
  reduce(state, { player, number }) {
    state.numbers[player] = number;
  },
  outcome({ numbers }) {
    if (numbers.includes(null)) return;
    const winners = numbers.flatMap((number, seat) => (number === Math.max(...numbers) ? [seat] : []));
    return { winners, scores: numbers };
  },
});

/** A bot that always sends the legal command of one index. */
export function always(index) {
  return () => (turn) => turn.legal.at(index);
}
