import { DefinitionError } from "@turnlog/engine";
import { openQuestion, type Position } from "./flow.ts";
import type { ActionPart, EventPart } from "./parts.ts";
import { assertMemoriesKept, type Fog, knownTo } from "./pieces/fog.ts";
import { findPiece, listIn, pieceListsOf, type Ref } from "./pieces/pieces.ts";
import { type Trigger, triggersByEvent } from "./pieces/triggers.ts";
import type { Pools } from "./secrets/deal.ts";
import type { Pool } from "./secrets/pool.ts";
import type { Shape } from "./types/shape.ts";

export type Part = EventPart | ActionPart | Pool | Fog | Trigger;

/** A game's parts, checked against each other and indexed. */
export class Catalog {
  readonly events: ReadonlyMap<string, EventPart>;
  readonly actions: ReadonlyMap<string, ActionPart>;
  readonly pools: Pools;
  /** The fields of the state that list pieces. */
  readonly lists: readonly string[];
  readonly fogs: readonly Fog[];
  readonly triggers: ReadonlyMap<EventPart, readonly Trigger[]>;
  /** Whether events have a `flow`, for their witnesses or their cause. In other games that name is the author's to use. */
  readonly hasEventFlow: boolean;
  /** The commands and the decisions: all that a seat can send. */
  readonly sendable: readonly ActionPart[];
  /** The decisions and the tasks: all that can be pending. */
  readonly queueable: readonly ActionPart[];
  /** For each of `phases`, the commands of the seat whose turn it is. */
  readonly #commands: readonly (readonly ActionPart[])[];

  /** The game's types are inferred from its `parts`, so those and its `triggers` must hold all that were `defined`. */
  constructor(
    state: Shape,
    readonly phases: readonly string[],
    defined: readonly Part[],
    listed: { readonly parts: object; readonly triggers?: readonly Trigger[] },
  ) {
    const triggers = [...byName(defined.filter((part) => part.kind === "trigger")).values()];
    this.triggers = triggersByEvent(triggers, listed.triggers ?? []);
    assertAllListed(defined, [...Object.values(listed.parts ?? {}), ...triggers]);
    this.lists = pieceListsOf(state);
    this.fogs = [...byName(defined.filter((part) => part.kind === "fog")).values()];
    assertMemoriesKept(state, this.fogs);
    this.hasEventFlow = this.fogs.length > 0 || triggers.length > 0;
    const actions = defined.filter(isAction);
    const pools = defined.filter((part) => part.kind === "pool");
    this.events = byName(defined.filter((part) => part.kind === "event"));
    this.actions = byName(actions);
    this.pools = new Map(pools.map((pool) => [pool.of, pool]));
    if (this.pools.size < pools.length) throw new DefinitionError("A secret has two pools. Join them into one.");
    this.sendable = actions.filter(({ kind }) => kind !== "task");
    this.queueable = actions.filter(({ kind }) => kind !== "command");
    if (this.sendable.length === 0) throw new DefinitionError('A game needs a command: g.command("name", { … }).');
    for (const action of actions) assertPhases(action, phases);
    const commands = actions.filter(({ kind, anytime }) => kind === "command" && !anytime);
    this.#commands = phases.map((phase) => commands.filter((command) => command.phases?.includes(phase) ?? true));
  }

  action(name: string): ActionPart {
    const action = this.actions.get(name);
    if (action) return action;
    throw new TypeError(`The game has no part "${name}". If it was renamed, give the game an upgrade with frame.`);
  }

  /** The state as a seat's choices read it: without the pieces that it cannot see. */
  known(state: Position, seat: number): Position {
    return knownTo(this.fogs, state, seat);
  }

  /** A piece of any list, or `undefined` if it is gone. */
  find(state: Position, ref: Ref): Ref | undefined {
    for (const list of this.lists) {
      const piece = findPiece(listIn(state, list), ref);
      if (piece) return piece;
    }
  }

  /** What an active seat may be able to send: an answer to the open question, or else a command of the phase. */
  available(state: Position): readonly ActionPart[] {
    const question = openQuestion(state);
    if (question) return [this.action(question.name)];
    return this.#commands[this.phases.length === 1 ? 0 : this.phases.indexOf(state.flow.phase)];
  }
}

function isAction(part: Part): part is ActionPart {
  return part.kind === "command" || part.kind === "decision" || part.kind === "task";
}

function assertAllListed(defined: readonly Part[], listed: readonly unknown[]): void {
  const missing = defined.filter((part) => !listed.includes(part));
  if (missing.length === 0) return;
  const names = missing.map((part) => (part.kind === "pool" ? "the pool" : `the ${part.kind} "${part.name}"`));
  throw new DefinitionError(`Add to the game's parts: ${names.join(", ")}.`);
}

function byName<Named extends { readonly name: string }>(parts: readonly Named[]): Map<string, Named> {
  const named = new Map<string, Named>();
  for (const part of parts) {
    if (named.has(part.name)) throw new DefinitionError(`Two parts are named "${part.name}". Rename one.`);
    named.set(part.name, part);
  }
  return named;
}

function assertPhases(action: ActionPart, phases: readonly string[]): void {
  const unknown = action.phases?.find((phase) => !phases.includes(phase));
  if (unknown === undefined) return;
  throw new DefinitionError(`The command "${action.name}" needs the phase "${unknown}". Add it to rules({ phases }).`);
}
