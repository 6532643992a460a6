import { counted } from "@turnlog/base";
import { type Bot, z } from "@turnlog/engine";
import { Actor } from "../learning/actor.ts";
import { CommandFeatures } from "../learning/command-features.ts";
import { layoutSchema, sizeOf } from "../learning/layout.ts";
import { Network, Unit } from "../learning/network.ts";
import { TurnGuard, turnRuleSchema } from "../learning/turn-guard.ts";
import { ViewEncoder } from "../learning/view-encoder.ts";
import { Envelope, type PolicyEnvelope, type Refuse } from "./envelope.ts";

const SIGNIFICANT_DIGITS = 4;
/** It keeps every sum finite. */
export const MAX_WEIGHT = 1e9;

/** A policy that `train` has learnt. It is plain JSON, whose other fields only `policyBot` reads. */
export interface LearnedPolicy extends PolicyEnvelope {
  /** A `learned` policy chooses commands at once, and a `value` judges positions for a search. */
  readonly kind: "learned" | "value";
  /** The setup that it was trained on. It plays any other with as many seats, and for a `value` the same sides and size of map. */
  readonly setup: unknown;
  /** How many seats that has. */
  readonly players: number;
}

export const Weight = z.number().min(-MAX_WEIGHT).max(MAX_WEIGHT);
const Numbers = z.array(Weight);

/** What both kinds that `train` writes begin with. */
export const Trained = Envelope.extend({ setup: z.unknown(), players: z.int().min(1), turns: turnRuleSchema });

export const learnedSchema = Trained.extend({
  kind: z.literal("learned"),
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

/** Weights as a file holds them. */
export function listed(numbers: Iterable<number>): number[] {
  return Array.from(numbers, (number) => Number(number.toPrecision(SIGNIFICANT_DIGITS)) + 0);
}

export function storedActor({ encoder, network, features, units }: Actor): Omit<Stored, keyof z.infer<typeof Trained>> {
  return {
    kind: "learned",
    layout: encoder.layout,
    means: listed(network.means),
    deviations: listed(network.deviations),
    hidden: network.hidden.map(({ weights }) => listed(weights)),
    features: features.all.map((feature, index) => ({ feature: [...feature], weights: listed(units[index].weights) })),
  };
}

export function checkSeats(policy: Pick<LearnedPolicy, "players">, players: number, refuse: Refuse): void {
  if (players === policy.players) return;
  refuse(
    `it was trained with ${counted(policy.players, "seat")}, and this match has ${players}. Train it on this setup.`,
  );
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
    checkSeats(policy, players, refuse);
    const guard = new TurnGuard(policy.turns);
    return (turn) =>
      guard.choose(turn.legal, turn.random, (allowed) => actor.decide(turn.view, player, allowed, turn.random).chosen);
  };
}
