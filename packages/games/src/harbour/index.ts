import { outcomeReward } from "@turnlog/engine";
import { money, observe } from "./bot.ts";
import { parts } from "./parts.ts";
import { howToPlay, scene } from "./scene.ts";
import { evaluate, pointsOf } from "./score.ts";
import { setup, start } from "./setup.ts";
import { g, HAND_SIZE, SEATS, type State } from "./state.ts";

/** Harbour: a deck-builder for two to four, written on the kit. */
export const harbour = g.game({
  name: "harbour",
  rulesVersion: 1,
  summary: "A deck-builder for two to four, with attacks, reactions and nested decisions",
  setup,
  players: ({ players }) => players,
  start,
  parts,
  invariants: {
    "no question is open once buying has begun": ({ flow }) => flow.phase === "action" || flow.pending.length === 0,
    "only the seat whose turn it is has cards on the table": ({ players, flow }) =>
      players.every(({ table }, seat) => seat === flow.seat || table.length === 0),
    "the scores are the points": (state) =>
      state.flow.outcome?.scores?.every((score, seat) => score === pointsOf(state, seat)) ?? true,
  },
  stepInvariants: {
    "cards come only from the market, and go only by being scrapped": ({ before, events, after }) =>
      countCards(after) === countCards(before) - events.filter(({ type }) => type === "scrapped").length,
    "a turn ends with a new hand": ({ before, after }) => {
      const { hand, owned } = after.players[before.flow.seat];
      return after.flow.turn === before.flow.turn || hand.length === Math.min(HAND_SIZE, owned.length);
    },
  },
  setups: [{}, { players: 3, rounds: 12 }, { players: 4, rounds: 10, actions: ["breakwater", "captain", "pirate"] }],
  evaluate,
  bots: { money },
  observe,
  reward: outcomeReward,
  seats: SEATS,
  howToPlay,
  scene,
});

function countCards({ market, players }: State): number {
  const counts = [...Object.values(market), ...players.map(({ owned }) => owned.length)];
  return counts.reduce((sum, count) => sum + count);
}
