import type { Tagged } from "@turnlog/engine";

// A handle's type has data alone, never a callback of its part, so that parts can refer to each other in cycles.
// The members that begin with "~" exist only as types.

/** An event, to `emit`. */
export interface EventHandle<Data, Event = unknown> {
  readonly kind: "event";
  readonly "~data"?: (data: Data) => void;
  readonly "~event"?: Event;
}

/** A command that a seat sends on its turn. */
export interface CommandHandle<Command> {
  readonly kind: "command";
  readonly "~command"?: Command;
}

/** A question, to `ask`. */
export interface DecisionHandle<Args, Command = unknown> {
  readonly kind: "decision";
  readonly "~args"?: (args: Args) => void;
  readonly "~command"?: Command;
}

/** Work to do `later`. */
export interface TaskHandle<Args> {
  readonly kind: "task";
  readonly "~args"?: (args: Args) => void;
}

/** Where a kind of secret comes from. */
export interface PoolHandle {
  readonly kind: "pool";
}

/** Who sees the pieces of a list. */
export interface FogHandle {
  readonly kind: "fog";
}

/** A rule that an event sets off. */
export interface TriggerHandle {
  readonly kind: "trigger";
}

/** The commands and answers among some parts: `CommandOf<typeof parts>`. */
export type CommandOf<Parts> = Extract<
  {
    [Name in keyof Parts]: "~command" extends keyof Parts[Name] ? NonNullable<Parts[Name]["~command"]> : never;
  }[keyof Parts],
  Tagged
>;

/** The events among some parts, as a viewer sees them: `EventOf<typeof parts>`. */
export type EventOf<Parts> = Extract<
  {
    [Name in keyof Parts]: "~event" extends keyof Parts[Name] ? NonNullable<Parts[Name]["~event"]> : never;
  }[keyof Parts],
  Tagged
>;
