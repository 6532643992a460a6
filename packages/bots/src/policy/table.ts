import { isContainer, quote, sameJson } from "@turnlog/base";
import { type Bot, type Tagged, z } from "@turnlog/engine";
import { InformationState, presentOf } from "../information-state.ts";
import { Envelope, type PolicyEnvelope, type Refuse } from "./envelope.ts";

/** How far the probabilities of one state may add up from 1, so that a person can round them. */
const TOLERANCE = 0.02;

/** How to play in one information state. */
export interface TableEntry {
  /** The `key` of the `InformationState`. */
  readonly key: string;
  /** The seat, for people who read the table. */
  readonly player: number;
  /** What the seat sees, likewise. */
  readonly view: object;
  /** The probabilities add up to 1. */
  readonly choices: readonly { readonly command: Tagged; readonly probability: number }[];
}

/** A policy that lists every information state of a game, as `solve` makes it. */
export interface TablePolicy extends PolicyEnvelope {
  /** Tells it from a `LearnedPolicy`. */
  readonly kind: "table";
  /** The setup that was solved. */
  readonly setup: unknown;
  /** Those of both seats. */
  readonly states: readonly TableEntry[];
}

const Choices = z
  .array(z.object({ command: z.looseObject({ type: z.string() }), probability: z.number().min(0) }))
  .refine((choices) => Math.abs(choices.reduce((sum, { probability }) => sum + probability, 0) - 1) <= TOLERANCE, {
    error: "the probabilities do not add up to 1",
  });

export const tableSchema = Envelope.extend({
  kind: z.literal("table"),
  setup: z.unknown(),
  states: z
    .array(
      z.object({
        key: z.string(),
        player: z.int().min(0),
        view: z.custom<object>(isContainer, "expected an object"),
        choices: Choices,
      }),
    )
    .refine((states) => new Set(states.map(({ key }) => key)).size === states.length, { error: "a key stands twice" }),
});

export function tableBot({ states, setup }: TablePolicy, refuse: Refuse): Bot {
  const byKey = new Map(states.map((entry) => [entry.key, entry]));

  // A bot that is seated late, after an undo or in a fork, did not see its earlier turns. Most games' events tell all.
  const onlyEntryLike = (key: string): TableEntry => {
    const alike = states.filter((entry) => presentOf(entry.key) === presentOf(key));
    if (alike.length === 1) return alike[0];
    return refuse(
      alike.length > 1
        ? "it cannot take over in the middle of this match, as its move depends on turns that it did not see."
        : `it does not know this position. It was solved for the setup ${quote(setup)}: ` +
            "play that setup, or solve the game again if its rules have changed.",
    );
  };

  return ({ player }) => {
    let known = InformationState.start(player);
    return (turn) => {
      known = known.afterSeeing(turn);
      const { choices } = byKey.get(known.key) ?? onlyEntryLike(known.key);
      const { command } = turn.random.weighted(choices, ({ probability }) => probability);
      if (!turn.legal.some((legal) => sameJson(legal, command))) {
        refuse(`it is damaged, as its state ${quote(known.key)} has ${quote(command)}, which is not legal there.`);
      }
      known = known.afterPlaying(command);
      return command;
    };
  };
}
