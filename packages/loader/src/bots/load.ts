import { counted, InputError, suggest } from "@turnlog/base";
import { randomBot, type Seat, withOptions } from "@turnlog/bots";
import {
  baseOf,
  botNamesOf,
  defaultBotOf,
  improverOn,
  includedBot,
  innermostSpec,
  isIncluded,
  parseSpec,
} from "@turnlog/bots/internal";
import { execBot } from "@turnlog/bots/node";
import type { Bot, BotStart, Game } from "@turnlog/engine";
import { originOf } from "../games.ts";
import { cannotLoad, compileModule, instantiate, isModulePath } from "../modules/user-module.ts";
import { POLICY_BOT, policyPathOf, readPolicyBot } from "./policy-file.ts";
import { threadBot } from "./thread-bot.ts";

/** Bots, ready to play. `close` ends their processes and threads. */
export interface LoadedBots {
  readonly names: string[];
  readonly seats: Seat[];
  close(): Promise<void>;
}

export interface BotSettings {
  /** With one, a module bot runs in a thread of its own. */
  readonly deadlineMs?: number;
  /** It does so even without, so that one that hangs or exits only forfeits. */
  readonly isolate?: boolean;
  readonly startupMs?: number;
}

/** A bot for each seat. One spec fills every seat, and none means the game's default bot. */
export async function loadBots(
  game: Game,
  specs: readonly string[] | undefined,
  players: number,
  settings: BotSettings = {},
): Promise<LoadedBots> {
  const given = specs?.length ? specs : [defaultBotOf(game)];
  if (given.length !== 1 && given.length !== players) {
    const mismatch = `This match has ${counted(players, "seat")}, but --bots names ${given.length}.`;
    throw new InputError(`${mismatch} Name one bot for each seat, or one for all.`);
  }
  const names = Array.from({ length: players }, (_, seat) => given[seat % given.length]);
  const seats: Seat[] = [];
  for (const name of names) seats.push(await loadBot(game, name, players, settings));
  return { names, seats, close: () => closeBots(seats) };
}

export async function closeBots(bots: readonly Seat[]): Promise<void> {
  await Promise.all(bots.map((bot) => typeof bot !== "function" && bot.close()));
}

/** Throws for a spec that can be seen to be wrong without looking for its file, which may be on another machine. */
export async function assertKnown(game: Game, text: string, players: number): Promise<void> {
  const spec = parseSpec(text);
  if (spec.kind === "exec") return void execBot(spec.command);
  const { name, options } = spec;
  const base = baseOf(game, spec);
  if (base !== undefined) {
    if (parseSpec(base).kind === "exec") throw programAsBase(base);
    improverOn(randomBot, game, name, options, players);
    await assertKnown(game, base, players);
  } else if (!isFile(game, name)) includedOrRefused(game, name, options, players);
  else if (name === POLICY_BOT) policyPathOf(options);
}

/** Starts no process and no thread: those wait for the first match. */
export async function loadBot(game: Game, text: string, players: number, settings: BotSettings): Promise<Seat> {
  const spec = parseSpec(text);
  if (spec.kind === "exec") return execBot(spec.command, settings);
  await assertKnown(game, text, players);
  const innermost = parseSpec(innermostSpec(game, text));
  const isModule = innermost.kind === "named" && !isIncluded(game, text) && isModulePath(innermost.name);
  if (isModule && (settings.deadlineMs !== undefined || settings.isolate)) {
    return threadBot({ game: originOf(game), spec: text }, settings);
  }
  return loadLocalBot(game, text, players);
}

/** A bot that runs in this thread. */
export async function loadLocalBot(game: Game, text: string, players: number): Promise<Bot> {
  const spec = parseSpec(text);
  if (spec.kind === "exec") throw programAsBase(text);
  const { name, options } = spec;
  const base = baseOf(game, spec);
  if (base !== undefined) return improverOn(await loadLocalBot(game, base, players), game, name, options, players);
  if (!isFile(game, name)) return includedOrRefused(game, name, options, players);
  return name === POLICY_BOT ? readPolicyBot(game, policyPathOf(options)) : importBot(name, options);
}

/** Whether a name stands for a policy file or a module. The game's own bots come first. */
function isFile(game: Game, name: string): boolean {
  if (botNamesOf(game).includes(name)) return false;
  if (!/\.(py|sh|rb|pl|exe|jar)$/i.test(name)) return name === POLICY_BOT || isModulePath(name);
  throw new InputError(
    `${name} is not a .ts or .js file. Run any other program with exec, as in "exec:python3 bot.py".`,
  );
}

function includedOrRefused(game: Game, name: string, options: BotStart["options"], players: number): Bot {
  const bot = includedBot(game, name, options, players);
  if (bot) return bot;
  throw noSuchBot(game, name);
}

function programAsBase(text: string): InputError {
  return new InputError(
    `"${text}" cannot be a base, which is asked far too often for a program. Write it as a module.`,
  );
}

function noSuchBot(game: Game, name: string): InputError {
  const known = [...botNamesOf(game), POLICY_BOT];
  const hint = known.includes(name.split(":")[0])
    ? "Options are written as in mcts:iterations=500 or policy:file=policy.json."
    : suggest(name, known, "bots");
  return new InputError(`There is no bot "${name}" for ${game.name}. ${hint}`);
}

/** The bot that a user's file exports. Each call gets its own instance of the module, so no two seats share a variable. */
async function importBot(path: string, options: BotStart["options"]): Promise<Bot> {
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
