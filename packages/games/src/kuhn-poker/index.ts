import { type Context, type DeepReadonly, defineGame, type Game } from "@turnlog/engine";
import { controls, describe, describeCommand, howToPlay, scene, seats } from "./scene.ts";
import {
  ANTE,
  actionSpace,
  BET,
  Command,
  DECK,
  Event,
  facesBet,
  netChips,
  observe,
  reward,
  Setup,
  type State,
  type View,
} from "./state.ts";

const MAX_STAKE = ANTE + BET;

/** Kuhn poker: the smallest game with hidden cards. */
export const kuhnPoker: Game<State, Command, Event, DeepReadonly<View>, unknown, Record<string, never>> = defineGame({
  name: "kuhn-poker",
  rulesVersion: 1,
  metric: "score",
  summary: "Poker with three cards and one bet",
  schemas: { setup: Setup, command: Command, event: Event },
  players: () => 2,

  start(_setup, random): State {
    const [first, second] = random.shuffle(DECK);
    return { cards: [first, second], stakes: [ANTE, ANTE], turn: 0, shown: false, winner: null };
  },

  // The deal is the only secret, and no event tells it before the showdown, so there is no need for `viewEvent`.
  view: (state, viewer): DeepReadonly<View> => ({
    ...state,
    cards: state.cards.map((card, seat) => (state.shown || viewer === seat || viewer === "all" ? card : null)),
  }),

  imagine(view, _player, random) {
    const unseen = DECK.filter((card) => !view.cards.includes(card));
    return { ...view, cards: view.cards.map((card) => card ?? random.pick(unseen)) };
  },

  active: (state) => [state.turn],
  legal: () => [{ type: "pass" }, { type: "bet" }],
  refuse: () => undefined,

  resolve(context, command) {
    const { state, player, emit } = context;
    const answering = facesBet(state, player);
    if (command.type === "bet") {
      emit({ type: "betPlaced", player, stake: state.stakes[player] + BET });
      if (answering) showDown(context);
    } else {
      emit({ type: "passed", player });
      if (answering) emit({ type: "potWon", player: 1 - player });
      else if (player === 1) showDown(context);
    }
  },

  reduce(state, event) {
    switch (event.type) {
      case "passed":
        state.turn = 1 - event.player;
        break;
      case "betPlaced":
        state.stakes[event.player] = event.stake;
        state.turn = 1 - event.player;
        break;
      case "cardsShown":
        state.shown = true;
        break;
      case "potWon":
        state.winner = event.player;
        break;
    }
  },

  outcome(state) {
    if (state.winner !== null) return { winners: [state.winner], scores: [netChips(state, 0), netChips(state, 1)] };
  },

  // Poker is played for chips: a search that only counted pots would never fold.
  evaluate: (state, player) => (netChips(state, player) + MAX_STAKE) / (2 * MAX_STAKE),

  invariants: {
    "the seats hold different cards": ({ cards }) => cards[0] !== cards[1],
    "a stake is the ante, or the ante and one bet": ({ stakes }) =>
      stakes.every((stake) => stake === ANTE || stake === MAX_STAKE),
    "a showdown is for equal stakes": ({ shown, stakes }) => !shown || stakes[0] === stakes[1],
  },

  actionSpace,
  observe,
  reward,

  howToPlay,
  seats,
  describe,
  describeCommand,
  scene,
  controls,
});

function showDown({ state: { cards }, emit }: Context<State, Event>): void {
  emit({ type: "cardsShown", cards });
  emit({ type: "potWon", player: DECK.indexOf(cards[0]) > DECK.indexOf(cards[1]) ? 0 : 1 });
}
