import { quote, sameJson } from "@turnlog/base";
import type { Game, Refusal, Tagged } from "@turnlog/engine";
import type { Verdict } from "@turnlog/engine/internal";
import type { ScriptedMove } from "../script.ts";
import { Violation } from "./laws.ts";

/** Holds the engine's verdict on a move against the commands that `legal` lists for its seat. */
export function assertAgreesWithListing(
  game: Game,
  listed: readonly Tagged[],
  { player, command }: ScriptedMove,
  verdict: Verdict,
): void {
  const isListed = listed.includes(command) || listed.some((other) => sameJson(other, command));
  if (!verdict.ok) {
    if (isListed) throw listedButRefused({ player, command }, verdict.refusal);
    return;
  }
  if (isListed || isExempt(game, verdict.command)) return;
  // Defaults and transforms give one command several spellings, of which `legal` need list only one.
  const meansTheSame = (other: Tagged): boolean =>
    sameJson(other, verdict.command) || sameJson(game.schemas.command.safeParse(other).data, verdict.command);
  if (listed.some(meansTheSame)) return;
  throw new Violation(
    "accepted-listed",
    `${quote(command)} is accepted from seat ${player}, but legal does not list it.`,
    { subject: command.type },
  );
}

export function listedButRefused({ player, command }: ScriptedMove, { code, message }: Refusal): Violation {
  const refused = `legal lists ${quote(command)} for seat ${player}, but it is refused`;
  return new Violation("listed-accepted", `${refused} (${code}): ${message}`, { subject: code });
}

/** Whether `legal` may leave a command out. */
export function isExempt({ anytime, unlisted, hinted }: Game, { type }: Tagged): boolean {
  return Boolean(anytime?.includes(type) || unlisted?.includes(type) || hinted?.includes(type));
}
