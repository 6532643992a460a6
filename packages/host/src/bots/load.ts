import { type Bot, type Game, InputError } from "turnlog";
import { randomBot, type Seat, withOptions } from "turnlog/bots";
import { counted, suggest } from "#engine";
import { parseSpec } from "./specs.ts";

const BUILT_IN: Readonly<Record<string, Bot>> = { random: randomBot };

/** Bots, ready to play. `close` ends their processes and threads. */
export interface LoadedBots {
  readonly names: string[];
  readonly seats: Seat[];
  close(): Promise<void>;
}

export interface BotSettings {
  readonly deadlineMs?: number;
}

/** A bot for each seat. One spec fills every seat, and none means the game's default bot. */
export async function loadBots(
  game: Game,
  specs: readonly string[] | undefined,
  players: number,
  _settings: BotSettings = {},
): Promise<LoadedBots> {
  const given = specs?.length ? specs : [defaultBotOf(game)];
  if (given.length !== 1 && given.length !== players) {
    const mismatch = `This match has ${counted(players, "seat")}, but --bots names ${given.length}.`;
    throw new InputError(`${mismatch} Name one bot for each seat, or one for all.`);
  }
  const names = Array.from({ length: players }, (_, seat) => given[seat % given.length]);
  return { names, seats: names.map((name) => loadBot(game, name)), close: async () => {} };
}

/** The game's first bot, or `random`. */
export function defaultBotOf(game: Game): string {
  return Object.keys(game.bots ?? {})[0] ?? "random";
}

function loadBot(game: Game, text: string): Seat {
  const spec = parseSpec(text);
  const known = { ...BUILT_IN, ...game.bots };
  if (spec.kind === "named" && Object.hasOwn(known, spec.name)) return withOptions(known[spec.name], spec.options);
  throw new InputError(`There is no bot "${text}" for ${game.name}. ${suggest(text, Object.keys(known), "bots")}`);
}
