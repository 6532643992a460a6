import {
  alpacaEmblem,
  asteroids,
  connectFour,
  goofspiel,
  kuhnPoker,
  squadBattle,
  ticTacToe,
  titanDefense,
} from "turnlog/games";
import { bug, emitting, forgetting, omitting, reducing, resolving } from "./plant.ts";

const ARROW_TOWER = { kind: "arrow", x: 0, y: 0, level: 1 };
const lastColumnOf = new WeakMap();
let launches = 0;

export const PLANTED_BUGS = [
  bug(
    "a heal passes the maximum",
    "invariant: HP stays between 0 and the maximum",
    emitting(alpacaEmblem, "unitHealed", (event, { units }) => ({ ...event, hp: units[event.unit].hp + 50 })),
  ),
  bug(
    "a trade copies the item",
    "step-invariant: trades and battles conserve items",
    reducing(alpacaEmblem, "itemTraded", ({ units }, { unit, item, target }) => {
      units[unit].items.splice(item, 0, { ...units[target].items.at(-1) });
      units[unit].equipped = null;
    }),
    1,
  ),
  bug(
    "a dead unit may move",
    "accepted-listed",
    forgetting(
      alpacaEmblem,
      "unit-gone",
      ({ units }, { type, unit }, player) => type === "move" && units[unit].owner === player,
    ),
  ),
  bug(
    "a unit may be placed off the map",
    "invariant: units stay on the map",
    forgetting(alpacaEmblem, "off-map", (_, { type }) => type === "placeUnit"),
    1,
  ),
  bug(
    "resigning out of turn leaves the army on the map",
    "invariant: a unit is on the map just while it has HP and its player is in",
    reducing(alpacaEmblem, "playerDefeated", (state, { player, reason }) => {
      if (reason !== "resigned" || state.turnOwner === player) return;
      for (const unit of state.units) if (unit.owner === player) unit.alive = true;
    }),
    1,
  ),
  bug(
    "an unknown target throws",
    "no-throw",
    {
      ...alpacaEmblem,
      refuse: (state, command, player) =>
        command.type === "useItemOn" && state.units[command.target].hp < 0
          ? undefined
          : alpacaEmblem.refuse(state, command, player),
    },
    0,
  ),
  bug(
    "a granted item is the unit's first one again",
    "no-sharing",
    reducing(alpacaEmblem, "itemGranted", ({ units }, { unit }) => units[unit].items.fill(units[unit].items[0])),
    2,
  ),

  bug(
    "a tower is bought on credit",
    "invariant: money is never negative",
    {
      ...titanDefense,
      legal: (state, player) => titanDefense.legal({ ...state, money: state.money + 20 }, player),
      refuse: (state, command, player) => titanDefense.refuse({ ...state, money: state.money + 20 }, command, player),
    },
    1,
  ),
  // Its story stays hundreds of steps long, however much time the shrinking gets.
  {
    ...bug(
      "a kill pays double in phase 9, with no setup that starts late",
      "step-invariant: money changes only by listed prices, rewards and the bonus",
      {
        ...emitting(titanDefense, "titanKilled", (event, { phase }) =>
          phase === 9 ? { ...event, money: event.money + event.reward } : undefined,
        ),
        setups: undefined,
      },
    ),
    options: { shrinkTimeMs: 10_000 },
  },
  bug(
    "the last upgrade is not listed",
    "accepted-listed",
    omitting(
      titanDefense,
      ({ towers }, { type, x, y }) =>
        type === "upgradeTower" && towers.some((tower) => tower.x === x && tower.y === y && tower.level === 2),
    ),
  ),
  bug(
    "a cleared phase is written outside reduce",
    "state-from-events",
    emitting(titanDefense, "phaseCleared", (event, state) => {
      state.cleared = state.phase;
      return event;
    }),
  ),
  bug(
    "a new tower is a shared constant",
    "no-sharing",
    reducing(titanDefense, "towerBuilt", ({ towers }, { kind, x, y }) => {
      if (kind === "arrow" && x === 0 && y === 0) towers[towers.length - 1] = ARROW_TOWER;
    }),
    1,
  ),
  bug(
    "the boss's hp is not whole",
    "event-schema",
    emitting(titanDefense, "bossSpawned", (event) => ({ ...event, hp: event.hp + 0.5 })),
  ),

  bug(
    "a peasant overfills a quiver",
    "invariant: only shooters have arrows, and at most 12",
    emitting(squadBattle, "supplied", (event) => (event.arrows === 12 ? { ...event, arrows: 13 } : undefined)),
  ),
  bug(
    "a revived unit stays reserved",
    "invariant: only a corpse is reserved, and a mage claims it",
    reducing(squadBattle, "revived", ({ units }, { target }) => Object.assign(units[target], { reserved: true })),
  ),
  bug(
    "one hit in a thousand is critical by Math.random",
    "determinism",
    emitting(squadBattle, "hit", (event) => ({ ...event, critical: event.critical || Math.random() < 0.001 })),
    1,
  ),
  bug("a friend may be named as a target", "accepted-listed", forgetting(squadBattle, "friendly-target")),
  bug(
    "a drawn battle names seat -1",
    "valid-outcome",
    {
      ...squadBattle,
      outcome: (state) => (state.winners?.length === 0 ? { winners: [-1] } : squadBattle.outcome(state)),
    },
    2,
  ),

  bug(
    "a large round is not spent",
    "step-invariant: rounds change only by shots and gains",
    emitting(asteroids, "bulletFired", (event) =>
      event.cartridge === "large" ? { ...event, rounds: event.rounds + 1 } : undefined,
    ),
    2,
  ),
  bug(
    "a bomb does not clear its timer",
    "invariant: no burst shot, bomb or laser is overdue",
    reducing(asteroids, "bombExploded", (state) => Object.assign(state, { bombAt: state.tick })),
  ),
  bug(
    "launches are counted in a module's variable",
    "determinism",
    emitting(asteroids, "fallerLaunched", (event) => ({ ...event, serial: ++launches })),
  ),
  bug(
    "accuracy is 0 / 0",
    "plain-json",
    reducing(asteroids, "bulletLeft", (state) => Object.assign(state, { accuracy: state.score / state.score })),
  ),
  bug(
    "a shield notes the hour",
    "determinism",
    emitting(asteroids, "shieldRaised", (event) => ({ ...event, hour: new Date().getHours() })),
    1,
  ),

  bug(
    "a full column is listed",
    "listed-accepted",
    { ...connectFour, legal: () => connectFour.legal({ board: Array(42).fill(-1) }, 0) },
    6,
  ),
  bug(
    "four in a column do not win",
    "invariant: only the winner has four in a row",
    emitting(connectFour, "dropped", (event, { board }) =>
      [1, 2, 3].every((below) => board[(event.row + below) * 7 + event.column] === event.player)
        ? { ...event, wins: false }
        : undefined,
    ),
    7,
  ),
  bug(
    "a third disc in column 5 loops for ever",
    "no-hang",
    resolving(connectFour, ({ state }) => {
      while (state.board[3 * 7 + 5] !== -1);
    }),
    2,
  ),
  bug(
    "the last column is kept beside the state, not in it",
    "undo-redo",
    emitting(connectFour, "dropped", (event, state) => {
      const repeats = lastColumnOf.get(state) === event.column;
      lastColumnOf.set(state, event.column);
      return { ...event, repeats };
    }),
  ),
  bug(
    "a rule asks for a key whose value is undefined",
    "save-load",
    emitting(
      reducing(goofspiel, "bidSealed", (state) => Object.assign(state, { opener: undefined })),
      "bidSealed",
      (event, state) => ({ ...event, isFirst: !("opener" in state) }),
    ),
    2,
  ),

  bug(
    "a draw has no outcome",
    "can-act",
    {
      ...ticTacToe,
      outcome: (state) => (ticTacToe.outcome(state)?.winners.length ? ticTacToe.outcome(state) : undefined),
    },
    9,
  ),
  bug(
    "the last corner is not listed once the centre is taken",
    "accepted-listed",
    omitting(ticTacToe, ({ cells }, { cell }) => cell === 8 && cells[4] !== null),
    1,
  ),
  bug(
    "a refusal costs the turn",
    "refusal-changes-nothing",
    {
      ...ticTacToe,
      refuse(state, command, player) {
        const refusal = ticTacToe.refuse(state, command, player);
        if (refusal) state.turn = 1 - player;
        return refusal;
      },
    },
    1,
  ),
  bug(
    "a playout, which nobody watches, marks for the wrong seat",
    "simulation-agrees",
    {
      ...ticTacToe,
      resolve: (turn, command) => ticTacToe.resolve({ ...turn, player: turn.isUnwatched ? 1 : turn.player }, command),
    },
    1,
  ),

  bug(
    "imagine deals the seat's own card anew",
    "imagine",
    { ...kuhnPoker, imagine: (view, _, random) => ({ ...view, cards: random.shuffle(["J", "Q", "K"]).slice(1) }) },
    0,
  ),
  bug(
    "a fold emits nothing",
    "emits-event",
    {
      ...kuhnPoker,
      resolve: (turn, command) =>
        command.type === "pass" && turn.state.stakes[1 - turn.player] === 2
          ? undefined
          : kuhnPoker.resolve(turn, command),
    },
    1,
  ),
  bug(
    "evaluate counts chips",
    "evaluate-range",
    { ...kuhnPoker, evaluate: (state, player) => kuhnPoker.outcome(state)?.scores[player] ?? 0 },
    2,
  ),

  bug(
    "a tie pays seat 0 twice over",
    "step-invariant: a score rises only by the prize on offer",
    emitting(goofspiel, "prizeDiscarded", (_, { scores, prize }) => ({
      type: "prizeWon",
      player: 0,
      score: scores[0] + 2 * prize,
    })),
    2,
  ),
  bug(
    "a sealed bid is shown as card 0",
    "event-schema",
    {
      ...goofspiel,
      viewEvent: (event, viewer) =>
        event.type === "bidSealed" && viewer !== event.player ? { ...event, card: 0 } : event,
    },
    1,
  ),
];
