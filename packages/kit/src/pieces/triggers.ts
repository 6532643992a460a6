import { DefinitionError, type Tagged } from "@turnlog/engine";
import type { Position } from "../flow.ts";
import { assertDefinition, type EventPart } from "../parts.ts";
import type { Ref } from "./pieces.ts";

export interface TriggerDefinition {
  readonly on: EventPart;
  each?(state: Position, event: Tagged): readonly Ref[];
  effect(ctx: object, event: Tagged, piece: Ref | undefined): void;
}

/** A rule that an event sets off, with its types erased. */
export interface Trigger extends TriggerDefinition {
  readonly kind: "trigger";
  readonly name: string;
}

export function triggerPart(name: string, definition: TriggerDefinition): Trigger {
  assertDefinition("trigger", name, definition);
  const { on, each, effect } = definition;
  const fail = (fault: string): DefinitionError => new DefinitionError(`The trigger "${name}" ${fault}`);
  if (on?.kind !== "event") throw fail("needs on: what g.event(…) returned, for an event that is defined before it.");
  if (typeof effect !== "function") throw fail("needs an effect: (ctx, event) => { … }.");
  if (each !== undefined && typeof each !== "function") throw fail("needs each to be (state, event) => pieces.");
  return { kind: "trigger", name, on, each, effect };
}

/** By event, in the order of the game's `triggers`, which must list each that was `defined` once. */
export function triggersByEvent(defined: readonly Trigger[], listed: readonly Trigger[]): Map<EventPart, Trigger[]> {
  if (!Array.isArray(listed) || !listed.every((trigger) => defined.includes(trigger))) {
    throw new DefinitionError("The game's triggers must be a list of what g.trigger(…) returned.");
  }
  for (const trigger of defined) {
    if (listed.filter((other) => other === trigger).length === 1) continue;
    throw new DefinitionError(
      `List the trigger "${trigger.name}" once in g.game({ triggers }), which sets their order.`,
    );
  }
  const byEvent = new Map<EventPart, Trigger[]>();
  for (const trigger of listed) byEvent.set(trigger.on, [...(byEvent.get(trigger.on) ?? []), trigger]);
  return byEvent;
}
