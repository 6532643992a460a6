import { InputError, RuleError, type RuleSite } from "turnlog";

/** An action that its mask does not allow, where that is set to be an error. Nothing was played. */
export class IllegalActionError extends InputError {
  override name = "IllegalActionError";
}

/** An opponent threw, exited or sent a refused command. To count that as a win would teach a learner nothing true. */
export class OpponentError extends Error {
  override name = "OpponentError";
}

/** Whatever a game's own code threw, as a `RuleError`. An error that names its cause already stays as it is. */
export function blameRules(game: string, site: RuleSite, thrown: unknown): Error {
  const isExplained = thrown instanceof InputError || thrown instanceof RuleError || thrown instanceof OpponentError;
  return isExplained ? thrown : new RuleError(game, site, thrown);
}
