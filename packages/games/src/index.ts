/**
 * The games that come with turnlog.
 * @packageDocumentation
 */

import type { Game } from "@turnlog/engine";
import { alpacaEmblem } from "./alpaca-emblem/index.ts";
import { asteroids } from "./asteroids/index.ts";
import { connectFour } from "./connect-four/index.ts";
import { goofspiel } from "./goofspiel/index.ts";
import { harbour } from "./harbour/index.ts";
import { hearts } from "./hearts/index.ts";
import { kuhnPoker } from "./kuhn-poker/index.ts";
import { lanterns } from "./lanterns/index.ts";
import { leducPoker } from "./leduc-poker/index.ts";
import { squadBattle } from "./squad-battle/index.ts";
import { ticTacToe } from "./tic-tac-toe/index.ts";
import { titanDefense } from "./titan-defense/index.ts";

export type { Command as AlpacaEmblemCommand, Event as AlpacaEmblemEvent } from "./alpaca-emblem/schemas.ts";
export type { Setup as AlpacaEmblemSetup } from "./alpaca-emblem/setup.ts";
export type {
  Item as AlpacaEmblemItem,
  State as AlpacaEmblemState,
  Unit as AlpacaEmblemUnit,
} from "./alpaca-emblem/state.ts";
export type { Setup as AsteroidsSetup } from "./asteroids/setup.ts";
export type {
  Armour as AsteroidsArmour,
  Bullet as AsteroidsBullet,
  Cartridge as AsteroidsCartridge,
  Command as AsteroidsCommand,
  Event as AsteroidsEvent,
  Faller as AsteroidsFaller,
  State as AsteroidsState,
} from "./asteroids/state.ts";
export type {
  Command as ConnectFourCommand,
  Event as ConnectFourEvent,
  State as ConnectFourState,
} from "./connect-four/state.ts";
export type {
  Command as GoofspielCommand,
  Event as GoofspielEvent,
  Setup as GoofspielSetup,
  State as GoofspielState,
  View as GoofspielView,
} from "./goofspiel/state.ts";
export type {
  Card as KuhnPokerCard,
  Command as KuhnPokerCommand,
  Event as KuhnPokerEvent,
  State as KuhnPokerState,
  View as KuhnPokerView,
} from "./kuhn-poker/state.ts";
export type { Setup as SquadBattleSetup } from "./squad-battle/setup.ts";
export type {
  Command as SquadBattleCommand,
  Deed as SquadBattleDeed,
  Event as SquadBattleEvent,
  State as SquadBattleState,
  Unit as SquadBattleUnit,
} from "./squad-battle/state.ts";
export type {
  Command as TicTacToeCommand,
  Event as TicTacToeEvent,
  State as TicTacToeState,
} from "./tic-tac-toe/state.ts";
export type { Setup as TitanDefenseSetup } from "./titan-defense/setup.ts";
export type {
  Command as TitanDefenseCommand,
  Event as TitanDefenseEvent,
  State as TitanDefenseState,
  Titan as TitanDefenseTitan,
  Tower as TitanDefenseTower,
} from "./titan-defense/state.ts";
export {
  alpacaEmblem,
  asteroids,
  connectFour,
  goofspiel,
  harbour,
  hearts,
  kuhnPoker,
  lanterns,
  leducPoker,
  squadBattle,
  ticTacToe,
  titanDefense,
};

/** Every built-in game. */
export const builtInGames: readonly Game[] = [
  alpacaEmblem,
  titanDefense,
  squadBattle,
  asteroids,
  ticTacToe,
  connectFour,
  kuhnPoker,
  goofspiel,
  hearts,
  leducPoker,
  harbour,
  lanterns,
];
