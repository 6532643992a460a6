import { counted } from "@turnlog/base";
import { type Bot, type Game, z } from "@turnlog/engine";
import { Actor } from "../learning/actor.ts";
import { CommandFeatures } from "../learning/command-features.ts";
import { layoutSchema, sizeOf } from "../learning/layout.ts";
import { Network, Unit } from "../learning/network.ts";
import { TurnGuard, type TurnRule } from "../learning/turn-guard.ts";
import { ViewEncoder } from "../learning/view-encoder.ts";
import { Envelope, envelopeOf, type PolicyEnvelope, type Refuse } from "./envelope.ts";

const SIGNIFICANT_DIGITS = 4;
/** It keeps every sum finite. */
const MAX_WEIGHT = 1e9;

/** A policy that `train` has learnt. It is plain JSON, whose other fields only `policyBot` reads. */
export interface LearnedPolicy extends PolicyEnvelope {
  /** Tells it from a `TablePolicy`. */
  readonly kind: "learned";
  /** The setup that it was trained on. It plays any other with as many seats. */
  readonly setup: unknown;
  /** How many seats that has. */
  readonly players: number;
}

const Numbers = z.array(z.number().min(-MAX_WEIGHT).max(MAX_WEIGHT));

export const learnedSchema = Envelope.extend({
  kind: z.literal("learned"),
  setup: z.unknown(),
  players: z.int().min(1),
  turns: z.object({ closers: z.array(z.string()), limit: z.int().min(1) }),
  layout: layoutSchema,
  means: Numbers,
  deviations: z.array(z.number().min(1 / MAX_WEIGHT)),
  hidden: z.array(Numbers),
  features: z.array(
    z.object({ feature: z.array(z.union([z.string(), z.number(), z.boolean(), z.null()])), weights: Numbers }),
  ),
}).refine(
  ({ players, layout, means, deviations, hidden, features }) => {
    const size = players + sizeOf(layout, players);
    const units = [...hidden, ...features.map(({ weights }) => weights)];
    const isWhole = units.every(({ length }) => length === size + hidden.length + 1);
    return isWhole && means.length === size && deviations.length === size;
  },
  { error: "its lists of numbers do not have the lengths that its layout needs" },
);
type Stored = z.infer<typeof learnedSchema>;

export function policyOf(
  game: Game,
  setup: unknown,
  { encoder, network, features, units }: Actor,
  turns: TurnRule,
): LearnedPolicy {
  const listed = (numbers: Float64Array): number[] =>
    Array.from(numbers, (number) => Number(number.toPrecision(SIGNIFICANT_DIGITS)) + 0);
  const learnt = {
    turns,
    layout: encoder.layout,
    means: listed(network.means),
    deviations: listed(network.deviations),
    hidden: network.hidden.map(({ weights }) => listed(weights)),
    features: features.all.map((feature, index) => ({ feature, weights: listed(units[index].weights) })),
  };
  return { ...envelopeOf(game), kind: "learned", setup, players: encoder.players, ...learnt };
}

export function learnedBot(policy: Stored, refuse: Refuse): Bot {
  const unitOf = (weights: readonly number[]): Unit => new Unit(Float64Array.from(weights));
  const actor = new Actor(
    new ViewEncoder(policy.layout, policy.players),
    new Network(Float64Array.from(policy.means), Float64Array.from(policy.deviations), policy.hidden.map(unitOf)),
    new CommandFeatures(policy.features.map(({ feature }) => feature)),
    policy.features.map(({ weights }) => unitOf(weights)),
  );
  return ({ player, players }) => {
    if (players !== policy.players) {
      refuse(
        `it was trained with ${counted(policy.players, "seat")}, and this match has ${players}. Train it on this setup.`,
      );
    }
    const guard = new TurnGuard(policy.turns);
    return (turn) =>
      guard.choose(turn.legal, turn.random, (allowed) => actor.decide(turn.view, player, allowed, turn.random).chosen);
  };
}
