import { type Random, z } from "@turnlog/engine";
import { type ContextOf, perSeat, rules, Seat, type StateOf, secret, type ViewOf } from "@turnlog/kit";

/** From the lowest to the highest. */
export const RANKS = "JQK";
const DECK = ["J♠", "J♥", "Q♠", "Q♥", "K♠", "K♥"] as const;
const ANTE = 1;
/** In each round. */
const RAISE = [2, 4];
export const MAX_RAISES = 2;
export const MAX_STAKE = ANTE + MAX_RAISES * (RAISE[0] + RAISE[1]);

export const SEATS = [
  { name: "First", color: "cyan" },
  { name: "Second", color: "yellow" },
] as const;

const card = secret(z.enum(DECK));
const Bet = z.enum(["check", "call", "raise", "fold"]);

export const g = rules({
  state: {
    cards: perSeat(card.hidden("owner", "shown")),
    board: card.open.nullable(),
    shown: z.boolean(),
    stakes: perSeat(z.int()),
    /** What was said in each round so far. With it, a view is all that its seat knows. */
    rounds: z.array(z.array(Bet)),
  },
});
type Ctx = ContextOf<typeof g>;
export type State = StateOf<typeof g>;
export type View = ViewOf<typeof g>;

// Only the cards that are needed are dealt, so that a solver has few deals to go through.
const deck = g.pool(card, { contents: () => DECK, spare: true });

export function start(_setup: unknown, random: Random) {
  const first = random.pick(DECK);
  const second = random.pick(DECK.filter((other) => other !== first));
  return { cards: [first, second], board: null, shown: false, stakes: [ANTE, ANTE], rounds: [[]] };
}

const betMade = g.event("betMade", {
  fields: { player: Seat, bet: Bet, stake: z.int() },
  reduce({ stakes, rounds }, { player, bet, stake }) {
    stakes[player] = stake;
    rounds[rounds.length - 1].push(bet);
  },
  text: ({ player, bet, stake }) => `${SEATS[player].name} ${bet}s${bet === "raise" ? ` to ${stake}` : ""}.`,
});
const boardDealt = g.event("boardDealt", {
  fields: { card: card.open },
  reduce(state, { card }) {
    state.board = card;
    state.rounds.push([]);
  },
  text: ({ card }) => `The board is ${card}.`,
});
const cardsShown = g.event("cardsShown", {
  fields: { cards: z.array(card.open) },
  reduce(state) {
    state.shown = true;
  },
  text: ({ cards }) => `Showdown: ${cards.join(" against ")}.`,
});

const fold = g.command("fold", {
  refuse: (s) => (toCall(s) > 0 ? undefined : { code: "nothing-to-call", message: "You can check for nothing." }),
  label: () => "Fold",
  effect(ctx) {
    const { state, player } = ctx;
    ctx.emit(betMade, { player, bet: "fold", stake: state.stakes[player] });
    award(ctx, 1 - player);
  },
});
const call = g.command("call", {
  label: (_, view) => (toCall(view) > 0 ? `Call ${toCall(view)}` : "Check"),
  effect(ctx) {
    const { state, player } = ctx;
    ctx.emit(betMade, { player, bet: toCall(state) > 0 ? "call" : "check", stake: state.stakes[1 - player] });
    if (betsOfRound(state).length === 1) ctx.nextTurn();
    else if (state.board) showDown(ctx);
    else {
      ctx.emit(boardDealt, { card: ctx.random.pick(DECK.filter((other) => !state.cards.includes(other))) });
      ctx.nextTurn(0);
    }
  },
});
const raise = g.command("raise", {
  refuse(state) {
    if (betsOfRound(state).filter((bet) => bet === "raise").length < MAX_RAISES) return undefined;
    return { code: "raise-limit", message: `A round has at most ${MAX_RAISES} raises.` };
  },
  label: (_, view) => `Raise by ${RAISE[view.rounds.length - 1]}`,
  effect(ctx) {
    const { state, player } = ctx;
    ctx.emit(betMade, { player, bet: "raise", stake: state.stakes[1 - player] + RAISE[state.rounds.length - 1] });
    ctx.nextTurn();
  },
});

export const parts = { deck, betMade, boardDealt, cardsShown, fold, call, raise };

function showDown(ctx: Ctx): void {
  const { cards, board } = ctx.state;
  ctx.emit(cardsShown, { cards });
  // A pair beats any single card.
  const [first, second] = cards.map(([rank]) => (rank === board?.[0] ? RANKS.length : RANKS.indexOf(rank)));
  if (first === second) ctx.end({ winners: [], scores: [0, 0] });
  else award(ctx, first > second ? 0 : 1);
}

function award(ctx: Ctx, winner: number): void {
  const chips = ctx.state.stakes[1 - winner];
  ctx.end({ winners: [winner], scores: winner === 0 ? [chips, -chips] : [-chips, chips] });
}

export function toCall({ stakes }: State | View): number {
  return Math.abs(stakes[0] - stakes[1]);
}

function betsOfRound({ rounds }: State): readonly string[] {
  return rounds[rounds.length - 1];
}
