import type { Game, Tagged, Upgrade } from "turnlog";
import { copy } from "#engine";

/** Turns what one version of the rules stored into what today's rules read. */
export interface Lift {
  /** Whether states come out as they were stored, so that their hashes still hold. */
  readonly keepsHashes: boolean;
  setup(stored: unknown): unknown;
  state(stored: object): object;
  command(stored: Tagged): Tagged;
  events(stored: readonly Tagged[]): readonly Tagged[];
}

export function liftFrom(game: Game, version: number): Lift {
  const upgrade: Upgrade<object, Tagged, Tagged, unknown> = (version < game.rulesVersion && game.upgrade) || {};
  return {
    keepsHashes: !upgrade.state && !upgrade.event,
    setup: (stored) => upgrade.setup?.(copy(stored), version) ?? stored,
    // An upgrade may change what it is given, and may return constants or one object twice.
    state: (stored) => copy(upgrade.state?.(copy(stored), version) ?? stored),
    command: (stored) => upgrade.command?.(stored, version) ?? stored,
    events: (stored) => (upgrade.event ? stored.map((event) => upgrade.event?.(event, version) ?? event) : stored),
  };
}

/** What to add to a message about stored data that today's rules cannot read. */
export function versionAdvice(game: Game, version: number): string {
  if (version === game.rulesVersion) {
    return "Either the record is damaged, or the game has changed shape and needs a new rulesVersion and an upgrade.";
  }
  const versions = `The record has rulesVersion ${version}, and ${game.name} here has rulesVersion ${game.rulesVersion}.`;
  if (version > game.rulesVersion) return `${versions} Update the game.`;
  return `${versions} ${game.upgrade ? "Its upgrade does not lift this." : "Give the game an upgrade that lifts old records."}`;
}
