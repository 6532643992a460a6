import { type Random, z } from "@turnlog/engine";
import type { Real } from "@turnlog/kit";
import { GALLEONS_A_SEAT } from "./score.ts";
import { ACTIONS, type Card, HAND_SIZE, SEATS } from "./state.ts";
import { EACH_TURN } from "./turn.ts";

const FIRST_DECK: readonly Card[] = [...Array(8).fill("shell"), "raft", "raft"];
const ACTIONS_A_PILE = 8;

export const setup = {
  players: z.int().min(2).max(SEATS.length).default(2),
  actions: z
    .array(z.enum(ACTIONS))
    .default([...ACTIONS])
    .describe("The action cards for sale"),
  rounds: z.int().min(1).max(1000).default(40).describe("The match ends after this many at the latest"),
};

export function start({ players, actions, rounds }: Real<typeof setup>, random: Random) {
  const newPlayer = () => {
    const deck = random.shuffle(FIRST_DECK);
    return { hand: deck.splice(0, HAND_SIZE), deck, top: [], table: [], discards: [], owned: [...FIRST_DECK], debt: 0 };
  };
  return {
    players: Array.from({ length: players }, newPlayer),
    market: marketFor(players, actions),
    left: { ...EACH_TURN },
    lastRound: rounds,
  };
}

function marketFor(players: number, actions: readonly Card[]): Partial<Record<Card, number>> {
  return {
    ...{ shell: 30, pearl: 30, amber: 20 },
    ...{ raft: 4 * players, sloop: 4 * players, galleon: GALLEONS_A_SEAT * players, wreck: 8 * (players - 1) },
    ...Object.fromEntries(actions.map((action) => [action, ACTIONS_A_PILE])),
  };
}
