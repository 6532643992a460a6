import { formatPath } from "./json/path.ts";
import { quote } from "./presentation/printable.ts";
import type { Tagged } from "./rules.ts";

/** How much of a command a message quotes. */
const MAX_COMMAND_LENGTH = 2000;

/** Input that cannot be used. The message names the cause and is fit to show without a stack trace. */
export class InputError extends Error {
  override name = "InputError";

  /** A game may import another copy of turnlog than the one that runs it. That copy's errors count as these do. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore-start lint/complexity/noThisInStatic: subclasses inherit this, and it must answer for each.
    if (Function.prototype[Symbol.hasInstance].call(this, value)) return true;
    const kind = kindInAnyCopy(value);
    return (
      kind !== undefined && (this === InputError || this === (kind === "SetupError" ? SetupError : DefinitionError))
    );
    // biome-ignore-end lint/complexity/noThisInStatic: as above.
  }
}

// It goes by the names of classes, because released copies carry no other mark.
function kindInAnyCopy(value: unknown): string | undefined {
  if (!(value instanceof Error)) return undefined;
  for (let kind = value.constructor; kind; kind = Object.getPrototypeOf(kind)) {
    if (kind.name !== "SetupError" && kind.name !== "DefinitionError") continue;
    if (Object.getPrototypeOf(kind).name === "InputError") return kind.name;
  }
}

/** A setup that the game cannot start from. A game may throw one from `start`. */
export class SetupError extends InputError {
  override name = "SetupError";
  /** The field at fault, such as `units[1].x`; empty if it is the setup as a whole. */
  readonly field: string;

  constructor(
    /** The same field as a list of keys. */
    readonly path: readonly PropertyKey[],
    reason: string,
  ) {
    super(`Bad setup: ${path.length > 0 ? `${formatPath(path)}: ` : ""}${reason}`);
    this.field = formatPath(path);
  }
}

/** A game definition with a member that is missing, misspelt or of the wrong kind. */
export class DefinitionError extends InputError {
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

/** The message of whatever was thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
