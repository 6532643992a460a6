import { InputError } from "@turnlog/base";

/** An action that its mask does not allow, where that is set to be an error. Nothing was played. */
export class IllegalActionError extends InputError {
  override name = "IllegalActionError";
}

/** An opponent threw, exited or sent a refused command. To count that as a win would teach a learner nothing true. */
export class OpponentError extends Error {
  override name = "OpponentError";
}
