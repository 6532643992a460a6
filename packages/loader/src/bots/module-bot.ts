import { withOptions } from "@turnlog/bots";
import type { Bot, BotStart } from "@turnlog/engine";
import { cannotLoad, compileModule, instantiate } from "../modules/user-module.ts";

/** The bot that a user's file exports. Each call gets its own instance of the module, so no two seats share a variable. */
export async function importBot(path: string, options: BotStart["options"]): Promise<Bot> {
  // Standard output holds the command's result, which a bot's debugging must not spoil.
  console.log = console.info = console.debug = (...values: unknown[]): void => console.error(...values);
  const bot = await instantiate(await compileModule(path, "bot"), path, "bot");
  if (isBot(bot)) return withOptions(bot, options);
  const example = "export default () => ({ legal }) => legal[0]";
  throw cannotLoad("bot", path, `its default export is not a function. Write: ${example}`);
}

function isBot(value: unknown): value is Bot {
  return typeof value === "function";
}
