import type { Game, Tagged } from "turnlog";
import { type Referee, sameJson } from "#engine";
import type { Move } from "../script.ts";
import { quote } from "./difference.ts";
import { Violation } from "./laws.ts";

/** Holds the engine's verdict on a move against the commands that `legal` lists for its seat. */
export function assertAgreesWithListing(
  game: Game,
  listed: readonly Tagged[],
  { player, command }: Move,
  verdict: ReturnType<Referee["judge"]>,
): void {
  const isListed = listed.includes(command) || listed.some((other) => sameJson(other, command));
  if (!verdict.ok) {
    if (!isListed) return;
    const { code, message } = verdict.refusal;
    const refused = `legal lists ${quote(command)} for seat ${player}, but it is refused`;
    throw new Violation("listed-accepted", `${refused} (${code}): ${message}`);
  }
  if (isListed || isExempt(game, verdict.command)) return;
  // Defaults and transforms give one command several spellings, of which `legal` need list only one.
  const meansTheSame = (other: Tagged): boolean =>
    sameJson(other, verdict.command) || sameJson(game.schemas.command.safeParse(other).data, verdict.command);
  if (listed.some(meansTheSame)) return;
  throw new Violation(
    "accepted-listed",
    `${quote(command)} is accepted from seat ${player}, but legal does not list it.`,
  );
}

/** Whether `legal` may leave a command out. */
export function isExempt({ anytime, unlisted }: Game, { type }: Tagged): boolean {
  return Boolean(anytime?.includes(type) || unlisted?.includes(type));
}
