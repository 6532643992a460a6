import { createRandom } from "turnlog";
import { harbour, hearts, leducPoker } from "turnlog/games";
import { bug, emitting, resolving, showing } from "./plant.ts";

const fail = (message) => {
  throw new Error(message);
};
const asked = ({ flow }, name) => flow.pending.at(-1)?.name === name;
const hasPlayed = ({ players }, card) => players.some(({ table }) => table.includes(card));

/** Each can happen within 15 steps. */
export const PLANTED_CARD_BUGS = [
  bug("a shuffle shows the new order", "secrecy", showing(harbour, "shuffled")),
  bug(
    "a spyglass shows its cards to a spectator",
    "secrecy",
    showing(harbour, "looked", (viewer) => viewer === "public"),
  ),
  bug(
    "only the draw that ends a turn is shown, after the hand was discarded face up",
    "secrecy",
    showing(harbour, "drew", (_, { cards }) => cards.length === 5),
  ),
  bug("the order in which cards are put back is shown", "secrecy", showing(harbour, "reordered")),
  bug("a refusal at the ferry names the top of the deck", "secrecy", {
    ...harbour,
    refuse(state, command, player) {
      const refusal = harbour.refuse(state, command, player);
      if (!refusal || !asked(state, "take")) return refusal;
      return { ...refusal, message: `${refusal.message} You will draw ${state.players[player].deck[0]}.` };
    },
  }),
  bug("a lender's event notes the rival's first card", "secrecy", {
    ...emitting(harbour, "borrowed", (event, { players }) => ({
      ...event,
      from: players.at(event.player - 1).hand[0],
    })),
    schemas: {
      ...harbour.schemas,
      event: harbour.schemas.event.or(
        harbour.schemas.event.options.find(({ shape }) => shape.type.value === "borrowed").loose(),
      ),
    },
    viewEvent: (event, viewer) => (event.type === "borrowed" ? event : harbour.viewEvent(event, viewer)),
  }),
  bug("imagine gives a waiting seat's rivals nothing but shells", "imagine", {
    ...harbour,
    imagine(view, seat, random) {
      const state = harbour.imagine(view, seat, random);
      if (harbour.active(state).includes(seat)) return state;
      const shells = (own) => ({ ...own, hand: own.hand.map(() => "shell") });
      return { ...state, players: state.players.map((own, index) => (index === seat ? own : shells(own))) };
    },
  }),
  {
    ...bug("imagine always deals alike", "imagine-varies", {
      ...harbour,
      imagine: (view, seat) => harbour.imagine(view, seat, createRandom("same")),
    }),
    options: { runs: 30 },
  },
  bug("the scene throws for a spectator once a captain is played", "presentation", {
    ...harbour,
    scene: (view, viewer, events) =>
      viewer === "public" && hasPlayed(view, "captain") ? fail("no such seat") : harbour.scene(view, viewer, events),
  }),
  bug("a sentence reads a card that is face down", "presentation", {
    ...harbour,
    describe: (event, view) => (event.type === "looked" ? event.cards[0].toUpperCase() : harbour.describe(event, view)),
  }),
  bug(
    "a captain that plays a card twice throws",
    "no-throw",
    resolving(harbour, (_, { type, cards }) => type === "order" && cards.length > 0 && fail("played already")),
  ),
  bug("a refitted card stays among those owned", "invariant: every secret comes from its pool", {
    ...harbour,
    reduce(state, event) {
      harbour.reduce(state, event);
      if (event.type === "scrapped" && asked(state, "refit")) state.players[event.player].owned.push(event.card);
    },
  }),
  bug("a pirate's victim cannot answer", "can-act", {
    ...harbour,
    legal: (state, player) => (asked(state, "jettison") ? [] : harbour.legal(state, player)),
    refuse: (state, command, player) =>
      asked(state, "jettison") ? { code: "no", message: "No." } : harbour.refuse(state, command, player),
  }),
  bug(
    "borrowing $3 writes the debt outside reduce",
    "state-from-events",
    resolving(harbour, ({ state, player }, { type, coins }) => {
      if (type === "borrow" && coins === 3) state.players[player].debt++;
    }),
  ),

  bug("the pass is shown to everyone", "secrecy", showing(hearts, "passed")),
  bug("imagine deals a card that was played", "imagine", {
    ...hearts,
    imagine(view, seat, random) {
      const state = hearts.imagine(view, seat, random);
      const rival = (seat + 1) % 4;
      if (view.trick.length < 2) return state;
      return { ...state, hands: state.hands.with(rival, state.hands[rival].with(0, view.trick[0])) };
    },
  }),
  bug("only nine cards of a hand get a key", "keys", {
    ...hearts,
    controls: {
      prompt: ({ view, player }) => ({
        actions: view.hands[player].map((card, index) => ({
          key: "123456789"[index],
          label: card,
          command: { type: "play", card },
        })),
      }),
    },
  }),

  bug("the refusal of a third raise tells whether the rival has a king", "secrecy", {
    ...leducPoker,
    refuse(state, command, player) {
      const refusal = leducPoker.refuse(state, command, player);
      return refusal?.code === "raise-limit" && state.cards[1 - player][0] === "K"
        ? { ...refusal, message: "Fold." }
        : refusal;
    },
  }),
  bug(
    "a view holds a Set",
    "plain-json",
    {
      ...leducPoker,
      view: (state, viewer) => ({ ...leducPoker.view(state, viewer), said: new Set(state.rounds.flat()) }),
    },
    0,
  ),
  bug(
    "the board is drawn without its cards",
    "presentation",
    {
      ...leducPoker,
      scene: (view, viewer, events) =>
        view.board ? { hands: [{ title: "Board", card: view.board }] } : leducPoker.scene(view, viewer, events),
    },
    2,
  ),
  bug(
    "call and fold share a key",
    "keys",
    {
      ...leducPoker,
      controls: {
        prompt: ({ legal }) => ({
          actions: legal.map((command) => ({
            key: command.type === "raise" ? "r" : "c",
            label: command.type,
            command,
          })),
        }),
      },
    },
    1,
  ),
];
