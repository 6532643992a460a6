import { type Game, InputError } from "turnlog";
import { suggest } from "#engine";
import { ANY, FieldSearch, type Pattern } from "../inspect/field-search.ts";
import type { Facts } from "./expression.ts";
import type { Reference, References } from "./references.ts";
import { SchemaShape } from "./schema-shape.ts";

interface Doubt {
  readonly part: Reference;
  readonly search: FieldSearch;
}

/** Tells a slip in an expression from a field that is only absent at times, by the game's schemas and the record. */
export class FieldCheck {
  #doubts: Doubt[] = [];

  /** Throws at once for what the schemas rule out. */
  constructor(game: Game, { parts, comparisons }: References) {
    if (parts.some(({ variable, pattern }) => variable === "events" && typeof pattern[0] === "string")) {
      throw new InputError("Bad expression: events is a list. Write events.exists(e, …), events[0] or size(events).");
    }
    const shapes = new Map([
      ["events", new SchemaShape(game.schemas.event)],
      ["command", new SchemaShape(game.schemas.command)],
    ]);
    // The types come first: after a misspelt one, no field would be found.
    for (const { part, text } of comparisons.toSorted((a, b) => Number(isType(b.part)) - Number(isType(a.part)))) {
      const choices = shapes.get(part.variable)?.choicesAt(patternOf(part), isType(part) ? undefined : part.type);
      if (choices && !choices.includes(text)) throw badChoice(game, part, text, choices);
    }
    for (const part of parts) {
      const search = new FieldSearch(patternOf(part));
      shapes.get(part.variable)?.guide(search, part.type);
      if (!search.isFound) this.#doubts.push({ part, search });
    }
  }

  /** Looks for the fields that have not yet turned up. */
  see(facts: Facts): void {
    if (this.#doubts.length === 0) return;
    for (const { part, search } of this.#doubts) for (const value of valuesOf(part, facts)) search.look(value);
    this.#doubts = this.#doubts.filter(({ search }) => !search.isFound);
  }

  /** Throws for a field that never turned up where others did. */
  assertAllExist(): void {
    const missing = this.#doubts.find(({ search }) => !search.isUndecided);
    if (missing) throw new InputError(`Bad expression: ${missing.search.explain(nameOf(missing.part))}`);
  }
}

/** The pattern within one event, rather than within the list of them. */
function patternOf({ variable, pattern }: Reference): Pattern {
  return variable === "events" && pattern[0] === ANY ? pattern.slice(1) : pattern;
}

function isType(part: Reference): boolean {
  const pattern = patternOf(part);
  return pattern.length === 1 && pattern[0] === "type";
}

function valuesOf({ variable, type }: Reference, facts: Facts): readonly unknown[] {
  if (variable === "state" || variable === "before") return [facts.state];
  if (variable === "step" || variable === "player") return [facts.step];
  const tagged = variable === "events" ? facts.events : facts.command && [facts.command];
  return tagged?.filter((value) => type === undefined || value.type === type) ?? [];
}

function nameOf({ variable, type }: Reference): string {
  if (variable !== "events" && variable !== "command") return variable;
  return type ?? (variable === "events" ? "events[*]" : "command");
}

function badChoice(game: Game, part: Reference, text: string, choices: readonly string[]): InputError {
  const kind = part.variable === "events" ? "event" : "command";
  const field = part.pattern.findLast((key) => key !== ANY);
  const fault = isType(part)
    ? `${game.name} has no ${kind} "${text}". ${suggest(text, choices, `${kind}s`)}`
    : `no ${kind}'s ${field} can be "${text}". ${suggest(text, choices, "values")}`;
  return new InputError(`Bad expression: ${fault}`);
}
