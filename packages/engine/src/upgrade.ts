import { copy } from "@turnlog/base";
import type { Game, Upgrade } from "./game.ts";
import { Stream } from "./random.ts";
import type { Step, Tagged } from "./rules.ts";
import { openGame, parseSetup, restoreSetup, type StoredSetup } from "./setup.ts";

/** Turns what one version of the rules stored into what today's rules read. */
export interface Migration {
  /** Whether states come out as they were stored, so that their hashes still hold. */
  readonly keepsHashes: boolean;
  setup(stored: StoredSetup): StoredSetup;
  state(stored: object): object;
  step(stored: Step): Step;
  events(stored: readonly Tagged[]): readonly Tagged[];
}

export function migrationFrom(game: Game, version: number): Migration {
  const upgrade: Upgrade<object, Tagged, Tagged, unknown> = (version < game.rulesVersion && game.upgrade) || {};
  const events = (stored: readonly Tagged[]): readonly Tagged[] =>
    upgrade.event ? stored.map((event) => upgrade.event?.(copy(event), version) ?? event) : stored;
  return {
    keepsHashes: !upgrade.state && !upgrade.event,
    setup({ setup, setupInput }) {
      const lifted = upgrade.setup?.(copy(setupInput ?? setup), version);
      return lifted === undefined
        ? { setup, setupInput }
        : { setup: parsedIfAllowed(game, lifted), setupInput: lifted };
    },
    // An upgrade may change what it is given, and may return constants or one object twice.
    state: (stored) => copy(upgrade.state?.(copy(stored), version) ?? stored),
    step(stored) {
      if (!upgrade.command) return upgrade.event ? { ...stored, events: events(stored.events) } : stored;
      // What was sent is in the old shape, and an upgrade gives only what the rules get.
      const { input: _, ...step } = stored;
      return {
        ...step,
        command: upgrade.command(copy(step.command), version) ?? step.command,
        events: events(step.events),
      };
    },
    events,
  };
}

// A setup that is no longer allowed still replays; `verify` reports it.
function parsedIfAllowed(game: Game, input: unknown): unknown {
  try {
    return parseSetup(game, input);
  } catch {
    return input;
  }
}

/** A state has no schema, but a first state that lacks a field of today's is surely of another shape. */
export function assertStateShape(game: Game, setup: StoredSetup, first: { seed: string; state: object }): void {
  const missing = Object.keys(startToday(game, setup, first.seed)).find((key) => !(key in first.state));
  if (missing !== undefined) throw new TypeError(`it has no field "${missing}"`);
}

function startToday(game: Game, setup: StoredSetup, seed: string): object {
  try {
    return openGame(game, restoreSetup(game, setup), new Stream(seed)).state;
  } catch {
    return {};
  }
}

/** What to add to a message about stored data that today's rules cannot read. */
export function versionAdvice(game: Game, version: number, holder: "record" | "history" = "record"): string {
  if (version === game.rulesVersion) {
    return "Either the record is damaged, or the game has changed shape and needs a new rulesVersion and an upgrade.";
  }
  const versions = `The ${holder} has rulesVersion ${version}, and ${game.name} here has rulesVersion ${game.rulesVersion}.`;
  if (version > game.rulesVersion) return `${versions} Update the game.`;
  return `${versions} ${game.upgrade ? "Its upgrade does not lift this." : "Give the game an upgrade that lifts old records."}`;
}
