import { type InputError, suggest } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { FieldSearch, type PathPattern } from "../inspect/field-search.ts";
import type { Facts } from "./facts.ts";
import { badExpression } from "./parse.ts";
import type { Reference, References } from "./references.ts";
import { SchemaShape } from "./schema-shape.ts";

/** The places where a field may be, none of which has yet had it. */
type Doubt = readonly { readonly part: Reference; readonly search: FieldSearch }[];

/** Tells a slip in an expression from a field that is only absent at times, by the game's schemas and the record. */
export class FieldCheck {
  #doubts: Doubt[];

  /** Throws at once for what the schemas rule out. */
  constructor(game: Game, { parts, comparisons }: References) {
    const isFieldOfEvents = ({ variable, pattern }: Reference): boolean =>
      variable === "events" && typeof pattern[0] === "string";
    if (parts.some((choices) => choices.every(isFieldOfEvents))) {
      throw badExpression("events is a list. Write events.exists(e, …), events[0] or size(events).");
    }
    const shapes = new Map([
      ["events", new SchemaShape(game.schemas.event)],
      ["event", new SchemaShape(game.schemas.event)],
      ["command", new SchemaShape(game.schemas.command)],
    ]);
    const choicesAt = (part: Reference): string[] | undefined =>
      shapes.get(part.variable)?.choicesAt(patternOf(part), isType(part) ? undefined : part.type);
    // The types come first: after a misspelt one, no field would be found.
    const inOrder = comparisons.toSorted((a, b) => Number(isType(b.parts[0])) - Number(isType(a.parts[0])));
    for (const { parts: compared, text } of inOrder) {
      const choices = compared.map(choicesAt);
      if (!choices.every((listed) => listed !== undefined) || choices.flat().includes(text)) continue;
      throw badChoice(game, compared[0], text, choices.flat());
    }
    const searchFor = (part: Reference): Doubt[number] => {
      const search = new FieldSearch(patternOf(part));
      shapes.get(part.variable)?.guide(search, part.type);
      return { part, search };
    };
    this.#doubts = parts.map((choices) => choices.map(searchFor)).filter(isOpen);
  }

  /** Looks for the fields that have not yet turned up. */
  see(facts: Facts): void {
    if (this.#doubts.length === 0) return;
    for (const doubt of this.#doubts) {
      for (const { part, search } of doubt) for (const value of valuesOf(part, facts)) search.look(value);
    }
    this.#doubts = this.#doubts.filter(isOpen);
  }

  /** Throws for a field that never turned up where others did. */
  assertAllExist(): void {
    const missing = this.#doubts.flat().find(({ search }) => !search.isUndecided);
    if (missing) throw badExpression(missing.search.explain(nameOf(missing.part)));
  }
}

function isOpen(doubt: Doubt): boolean {
  return !doubt.some(({ search }) => search.isFound);
}

/** The pattern within one event, rather than within the list of them. */
function patternOf({ variable, pattern }: Reference): PathPattern {
  return variable === "events" && typeof pattern[0] === "symbol" ? pattern.slice(1) : pattern;
}

function isType(part: Reference): boolean {
  const pattern = patternOf(part);
  return pattern.length === 1 && pattern[0] === "type";
}

function valuesOf({ variable, type }: Reference, facts: Facts): readonly unknown[] {
  if (variable === "state" || variable === "before") return [facts.state];
  if (variable === "step" || variable === "player") return [facts.step];
  return [facts[variable] ?? []].flat().filter((value) => type === undefined || value.type === type);
}

function nameOf({ variable, type }: Reference): string {
  if (variable !== "events" && variable !== "event" && variable !== "command") return variable;
  return type ?? (variable === "events" ? "events[*]" : variable);
}

function badChoice(game: Game, part: Reference, text: string, choices: readonly string[]): InputError {
  const kind = part.variable === "command" ? "command" : "event";
  const field = part.pattern.findLast((key) => typeof key !== "symbol");
  const fault = isType(part)
    ? `${game.name} has no ${kind} "${text}". ${suggest(text, choices, `${kind}s`)}`
    : `no ${kind}'s ${field} can be "${text}". ${suggest(text, choices, "values")}`;
  return badExpression(fault);
}
