import type { Bot, BotPlayer, BotStart, Tagged } from "@turnlog/engine";

/** Who plays a seat: a function in this thread, or a program elsewhere. */
export type Seat<View = object, Command = Tagged, Event = Tagged, State = View> =
  Bot<View, Command, Event, State> | ExternalBot;

/** A bot that can play any game. */
export type GeneralBot = <View, Command, Event, State>(start: BotStart) => BotPlayer<View, Command, Event, State>;

/** A bot in a process of its own, where a deadline can stop it. `execBot` makes one, and it is kept for many matches. */
export interface ExternalBot {
  /** Ends all that it has started. */
  close(): Promise<void>;
}

/** A bot with options, as a spec gives them: `withOptions(mctsBot, { iterations: 500 })`. */
export function withOptions(bot: GeneralBot, options: BotStart["options"]): GeneralBot;
/** The same, for a bot that is typed for one game. */
export function withOptions<View, Command, Event, State>(
  bot: Bot<View, Command, Event, State>,
  options: BotStart["options"],
): Bot<View, Command, Event, State>;
export function withOptions(bot: Bot, options: BotStart["options"]): Bot {
  return (start) => bot({ ...start, options: { ...options, ...start.options } });
}
