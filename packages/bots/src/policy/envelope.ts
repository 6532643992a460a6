import { type Game, z } from "@turnlog/engine";

/** The version of the policy format. Files of every earlier version must still open. */
export const POLICY_FORMAT = 1;

/** What every policy begins with. Each kind extends it with a literal `kind` and its own fields. */
export const Envelope = z.object({
  turnlogPolicy: z.literal(POLICY_FORMAT),
  game: z.string(),
  rulesVersion: z.int(),
});

/** The fields that tie a policy to its format and its game. */
export interface PolicyEnvelope {
  /** The version of the format. */
  readonly turnlogPolicy: 1;
  /** The game's name. */
  readonly game: string;
  /** The version of the rules that it was made for. */
  readonly rulesVersion: number;
}

/** Throws the error that names a policy, and says why it cannot be played. */
export type Refuse = (reason: string) => never;

export function envelopeOf({ name, rulesVersion }: Game): PolicyEnvelope {
  return { turnlogPolicy: POLICY_FORMAT, game: name, rulesVersion };
}
