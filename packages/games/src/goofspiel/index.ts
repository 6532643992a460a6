import { type Context, type DeepReadonly, defineGame, type Game, outcomeReward, type Viewer } from "@turnlog/engine";
import { controls, describe, describeCommand, howToPlay, scene, seats } from "./scene.ts";
import { actionSpace, Command, Event, MAX_CARDS, MAX_PLAYERS, observe, Setup, type State, type View } from "./state.ts";

const ALL_POINTS = (MAX_CARDS * (MAX_CARDS + 1)) / 2;

/** Goofspiel: a game of simultaneous, sealed moves. */
export const goofspiel: Game<State, Command, Event, DeepReadonly<View>, unknown, Setup> = defineGame({
  name: "goofspiel",
  rulesVersion: 1,
  summary: "Everyone bids a card at once, in secret, for each prize",
  schemas: { setup: Setup, command: Command, event: Event },
  players: (setup) => setup.players,

  start({ cards, players }, random): State {
    const suit = Array.from({ length: cards }, (_, index) => index + 1);
    const hands = Array.from({ length: players }, () => [...suit]);
    const prize = random.pick(suit);
    return { prize, prizes: without(suit, prize), hands, bids: hands.map(() => null), scores: hands.map(() => 0) };
  },

  view: (state, viewer): DeepReadonly<View> => ({
    ...state,
    bids: state.bids.map((bid, seat) => (bid === null || seesBidOf(viewer, seat) ? bid : "sealed")),
  }),

  viewEvent: (event, viewer) =>
    event.type === "bidSealed" && !seesBidOf(viewer, event.player) ? { type: event.type, player: event.player } : event,

  imagine: (view, _player, random) => ({
    ...view,
    bids: view.bids.map((bid, seat) => (bid === "sealed" ? random.pick(view.hands[seat]) : bid)),
  }),

  active: ({ bids }) => bids.flatMap((bid, seat) => (bid === null ? [seat] : [])),
  legal: ({ hands }, player) => hands[player].map((card) => ({ type: "bid", card })),

  refuse({ hands }, { card }, player) {
    if (hands[player].includes(card)) return;
    return { code: "card-not-in-hand", message: `You have no ${card}. Your hand is ${hands[player].join(", ")}.` };
  },

  resolve(context, { card }) {
    context.emit({ type: "bidSealed", player: context.player, card });
    const bids = context.state.bids.filter((bid) => bid !== null);
    if (bids.length === context.state.hands.length) settle(context, bids);
  },

  reduce(state, event) {
    switch (event.type) {
      case "bidSealed":
        state.bids[event.player] = event.card ?? null;
        break;
      case "bidsOpened":
        state.hands = state.hands.map((hand, seat) => without(hand, event.bids[seat]));
        state.bids = event.bids.map(() => null);
        break;
      case "prizeWon":
        state.scores[event.player] = event.score;
        state.prize = null;
        break;
      case "prizeDiscarded":
        state.prize = null;
        break;
      case "prizeTurnedUp":
        state.prize = event.prize;
        state.prizes = without(state.prizes, event.prize);
        break;
    }
  },

  outcome({ prize, scores }) {
    if (prize !== null) return;
    const leaders = highest(scores);
    return { winners: leaders.length < scores.length ? leaders : [], scores };
  },

  evaluate({ prize, scores }, player) {
    const lead = scores[player] - Math.max(...scores.toSpliced(player, 1));
    if (prize !== null) return (1 + lead / ALL_POINTS) / 2;
    const leaders = highest(scores);
    return leaders.includes(player) ? 1 / leaders.length : 0;
  },

  invariants: {
    "each seat has a card for every prize left": ({ prize, prizes, hands }) =>
      hands.every((hand) => hand.length === prizes.length + (prize === null ? 0 : 1)),
    "a bid is a card of the bidder's": ({ bids, hands }) =>
      bids.every((bid, seat) => bid === null || hands[seat].includes(bid)),
  },
  stepInvariants: {
    "a score rises only by the prize on offer": ({ before, after }) =>
      after.scores.every((score, seat) => [0, before.prize].includes(score - before.scores[seat])),
  },
  setups: [{}, { cards: 1 }, { cards: 4, players: 3 }, { cards: 6, players: MAX_PLAYERS }],

  actionSpace,
  observe,
  reward: outcomeReward,

  howToPlay,
  seats,
  describe,
  describeCommand,
  scene,
  endsTurn: (event) => event.type === "bidsOpened",
  controls,
});

function settle({ state, random, emit }: Context<State, Event>, bids: readonly number[]): void {
  emit({ type: "bidsOpened", bids });
  const [player, ...tied] = highest(bids);
  if (tied.length > 0) emit({ type: "prizeDiscarded" });
  else emit({ type: "prizeWon", player, score: state.scores[player] + (state.prize ?? 0) });
  if (state.prizes.length > 0) emit({ type: "prizeTurnedUp", prize: random.pick(state.prizes) });
}

function seesBidOf(viewer: Viewer, seat: number): boolean {
  return viewer === seat || viewer === "all";
}

/** The seats that share the highest value. */
function highest(values: readonly number[]): number[] {
  const top = Math.max(...values);
  return values.flatMap((value, seat) => (value === top ? [seat] : []));
}

function without(cards: readonly number[], card: number): number[] {
  return cards.filter((other) => other !== card);
}
