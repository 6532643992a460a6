import { formatPath, InputError, messageOf, quote } from "@turnlog/base";
import type { Tagged } from "./rules.ts";

/** How much of a command a message quotes. */
const MAX_COMMAND_LENGTH = 2000;

/** A setup that the game cannot start from. A game may throw one from `start`. */
export class SetupError extends InputError {
  protected static override readonly brand = Symbol.for("turnlog.SetupError");

  override name = "SetupError";
  /** The field at fault, such as `units[1].x`; empty if it is the setup as a whole. */
  readonly field: string;

  constructor(
    /** The same field as a list of keys. */
    readonly path: readonly PropertyKey[],
    /** What is wrong with it. */
    readonly reason: string,
  ) {
    super(`Bad setup: ${path.length > 0 ? `${formatPath(path)}: ` : ""}${reason}`);
    this.field = formatPath(path);
  }
}

/** A game definition with a member that is missing, misspelt or of the wrong kind. */
export class DefinitionError extends InputError {
  protected static override readonly brand = Symbol.for("turnlog.DefinitionError");

  override name = "DefinitionError";
}

/** Where in a match a rule failed. */
export interface RuleSite {
  /** The step under way; 0 while the match starts. */
  readonly step: number;
  /** The seat that sent the command, if a command was under way. */
  readonly player?: number;
  /** The command under way, if any. */
  readonly command?: Tagged;
}

/** A game's own code threw or broke the engine's contract. The match is as it was; `cause` has the game's stack. */
export class RuleError extends Error implements RuleSite {
  override name = "RuleError";
  /** The step under way; 0 while the match starts. */
  readonly step: number;
  /** The seat that sent the command, if a command was under way. */
  readonly player?: number;
  /** The command under way, if any. */
  readonly command?: Tagged;

  constructor(game: string, { step, player, command }: RuleSite, cause: unknown) {
    const during = command ? `, on ${quote(command, MAX_COMMAND_LENGTH)} from seat ${player}` : "";
    super(`The rules of ${game} failed at step ${step}${during}: ${messageOf(cause)}`, { cause });
    this.step = step;
    this.player = player;
    this.command = command;
  }
}

/** Whatever a game's own code threw, as a `RuleError`. An error that names its cause already stays as it is. */
export function blameRules(game: string, site: RuleSite, thrown: unknown): Error {
  return thrown instanceof InputError || thrown instanceof RuleError ? thrown : new RuleError(game, site, thrown);
}
