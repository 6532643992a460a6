import { DefinitionError } from "@turnlog/engine";
import type { Part } from "./catalog.ts";
import { compile, type Definition } from "./compile.ts";
import type { Flow, FullFlow } from "./flow.ts";
import { type ActionDefinition, actionPart, assertShape, type EventDefinition, eventPart } from "./parts.ts";
import { type FogDefinition, fogPart } from "./pieces/fog.ts";
import { type TriggerDefinition, triggerPart } from "./pieces/triggers.ts";
import { poolPart } from "./secrets/pool.ts";
import type { Rules } from "./types/rules.ts";
import type { Real, Seen, Shape } from "./types/shape.ts";

/** Begins a game with the shape of its state, and the names of its phases, the first of which it starts in. */
export function rules<State extends Shape, const Phase extends string = "main">(definition: {
  state: State & { flow?: never };
  phases?: readonly [Phase, ...Phase[]];
}): Rules<Real<State>, Real<State> & { readonly flow: Flow<Phase> }, Seen<State> & { flow: FullFlow<Phase> }, Phase>;
export function rules({ state, phases = ["main"] }: { state: Shape; phases?: readonly string[] }): object {
  assertShape("rules({ state }) needs the state", state);
  if ("flow" in state) throw new DefinitionError("state.flow is the kit's own. Give your field another name.");
  if (phases.length === 0) throw new DefinitionError("rules({ phases }) needs a phase, or leave it out.");
  const defined: Part[] = [];
  const define = (part: Part): Part => {
    defined.push(part);
    return part;
  };
  return {
    event: (name: string, definition: EventDefinition) => define(eventPart(name, definition)),
    command: (name: string, definition: ActionDefinition) => define(actionPart("command", name, definition)),
    decision: (name: string, definition: ActionDefinition) => define(actionPart("decision", name, definition)),
    simultaneous: (name: string, definition: ActionDefinition) => define(actionPart("simultaneous", name, definition)),
    task: (name: string, definition: ActionDefinition) => define(actionPart("task", name, definition)),
    pool: (...given: Parameters<typeof poolPart>) => define(poolPart(...given)),
    fog: (list: string, definition: FogDefinition) => define(fogPart(state, list, definition)),
    trigger: (name: string, definition: TriggerDefinition) => define(triggerPart(name, definition)),
    game: (definition: Definition) => compile(state, phases, defined, definition),
  };
}
