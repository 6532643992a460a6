import type { Tagged } from "@turnlog/engine";

/** The name of a law. One of the game's own carries its name: `invariant: the pot is never 1`. */
export type Law =
  | `invariant: ${string}`
  | `step-invariant: ${string}`
  | "no-throw"
  | "no-hang"
  | "state-from-events"
  | "emits-event"
  | "event-schema"
  | "no-sharing"
  | "determinism"
  | "listed-accepted"
  | "accepted-listed"
  | "refusal-changes-nothing"
  | "can-act"
  | "valid-outcome"
  | "plain-json"
  | "save-load"
  | "undo-redo"
  | "simulation-agrees"
  | "imagine"
  | "action-space"
  | "observation"
  | "reward"
  | "imagine-varies"
  | "evaluate-range"
  | "secrecy"
  | "opened-answers"
  | "who-is-asked"
  | "presentation"
  | "legible"
  | "keys"
  | "same-game"
  | "unreached";

type KindOf<Name> = Name extends `${infer Kind}: ${string}` ? Kind : Name;

/** The laws that every game is held to, each with its plain explanation. */
export const LAWS: Readonly<Record<KindOf<Law>, string>> = {
  invariant: "Each of the game's invariants is true of every state.",
  "step-invariant": "Each of the game's stepInvariants is true of every step.",
  "no-throw": "No rule throws, whatever a player sends. A command that is not allowed is refused.",
  "no-hang": "Every rule returns.",
  "state-from-events": "The state equals the fold of the events: nothing writes to it outside reduce.",
  "emits-event": "Every accepted command emits at least one event.",
  "event-schema": "Every event fits the event schema, also after viewEvent.",
  "no-sharing": "No object stands twice in the state or is shared with a constant, or a change to one changes both.",
  determinism: "The same seed and commands give the same match: no Math.random, no clock, no module-level state.",
  "listed-accepted": "Every command that legal lists is accepted.",
  "accepted-listed": "Every accepted command is listed by legal, unless its type is anytime, unlisted or hinted.",
  "refusal-changes-nothing": "Asking whether a command is allowed leaves the state as it was.",
  "can-act": "An unfinished match has a seat that can act.",
  "valid-outcome": "An outcome's winners are different seats, and its scores, if any, are one number for each seat.",
  "plain-json": "States and views survive JSON: no NaN, Set, Map, class or cycle.",
  "save-load": "Saving, loading and going on equals an unbroken match.",
  "undo-redo": "Undoing steps and playing them again equals an unbroken match.",
  "simulation-agrees": "A Match and a Simulation of the same seed and commands go alike.",
  "action-space": "Every command that legal lists can be chosen in actionSpace.",
  observation: "observe gives finite numbers, in the same shape for every seat and state of a match.",
  reward: "reward gives a finite number for every seat.",
  imagine:
    "What imagine makes from a seat's view is a possible world: it gives the same view and legal commands, keeps the invariants and can be played on.",
  "imagine-varies": "imagine deals the secrets anew each time.",
  "evaluate-range": "evaluate gives a number from 0 to 1.",
  secrecy:
    "Two worlds that look the same to a seat tell it the same: events, refusals, legal commands and who is active.",
  "opened-answers": "An event that tells sealed answers, once all are in, is listed in reveals.",
  "who-is-asked": "Whether a seat is asked a question does not tell the others its secrets.",
  presentation: "scene, describe, describeCommand, endsTurn and controls never throw, and what they give can be drawn.",
  legible: "No sentence, scene or prompt spells out undefined, null, NaN or an object, or names an unknown picture.",
  keys: "Every action of the controls has a key of its own.",
  "same-game": "Both versions accept the same setups and commands, and make the same of them.",
  unreached: "The condition that reach looks for does not hold.",
};

export function explain(law: Law): string {
  return Object.entries(LAWS).find(([name]) => law === name || law.startsWith(`${name}: `))?.[1] ?? "";
}

/** Whether a law is one of the game's own invariants. */
export function isOwn(law: Law): boolean {
  return law.startsWith("invariant: ") || law.startsWith("step-invariant: ");
}

/** What a violation may say beside its message. */
interface Circumstances extends ErrorOptions {
  /** The move that showed it, if that was only asked about. */
  readonly attempt?: { readonly player: number; readonly command: Tagged };
  /** What tells this fault from others of its law, such as the event that leaks. */
  readonly subject?: string;
}

/** Thrown where a law is seen to be broken. Its `cause` is what the game threw, if it did. */
export class Violation extends Error {
  readonly attempt: Circumstances["attempt"];
  readonly subject: string | undefined;

  constructor(
    readonly law: Law,
    message: string,
    circumstances?: Circumstances,
  ) {
    super(message, circumstances);
    this.attempt = circumstances?.attempt;
    this.subject = circumstances?.subject;
  }
}
