import type { DeepReadonly } from "@turnlog/base";
import type { Random } from "./random.ts";
import type { Simulation, Tagged } from "./rules.ts";

/** What a bot is given when it must act. None of it reveals a secret or the match's dice. */
export interface BotTurn<View = object, Command = Tagged, Event = Tagged, State = View> {
  /** What the seat may see: the game's `view`, or else the state. It is the bot's own copy. */
  readonly view: DeepReadonly<View>;
  /** The events that the seat has seen since its last turn. */
  readonly events: readonly DeepReadonly<Event>[];
  /** The commands that it may send; of an `unlisted` type, only examples. */
  readonly legal: readonly Command[];
  /** The bot's own dice. */
  readonly random: Random;
  /** How long it may think, if there is a limit. */
  readonly deadlineMs?: number;
  /** A simulation of the present position, on the bot's dice, with the secrets imagined anew each time. */
  simulate(): Simulation<State, Command, Event, View>;
  /** Stores the bot's reasons with the step: any JSON of up to 4,096 characters. The last call of a turn counts. */
  note(json: unknown): void;
}

/** A bot in one match: picks a command for each of its turns. */
export type BotPlayer<View = object, Command = Tagged, Event = Tagged, State = View> = {
  choose(turn: BotTurn<View, Command, Event, State>): Command | Promise<Command>;
}["choose"];
