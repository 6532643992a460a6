import { type Bot, type BotStart, InputError } from "turnlog";
import { withOptions } from "turnlog/bots";
import { importDefault } from "../user-module.ts";

/** The bot that a user's file exports. */
export async function importBot(path: string, options: BotStart["options"]): Promise<Bot> {
  // Standard output holds the command's result, which a bot's debugging must not spoil.
  console.log = console.info = console.debug = (...values: unknown[]): void => console.error(...values);
  const bot = await importDefault(path, "bot");
  if (isBot(bot)) return withOptions(bot, options);
  const example = "export default () => ({ legal }) => legal[0]";
  throw new InputError(`Cannot load the bot ${path}: its default export is not a function. Write: ${example}`);
}

function isBot(value: unknown): value is Bot {
  return typeof value === "function";
}
