import { capitalised, nameInWords, taggedInWords, valueInWords } from "@turnlog/base";
import type { Tagged } from "@turnlog/engine";
import type { Catalog } from "../catalog.ts";
import { holdsSeats } from "../commands.ts";
import { isFlowEvent, isSighting, type KitEvent, type Position } from "../flow.ts";
import type { Answer } from "../parts.ts";
import type { Shape } from "../types/shape.ts";
import { canName } from "./table-picks.ts";

type SeatName = (seat: number) => string;

/** An event's sentence, with the trigger that caused it for a viewer who is shown that. */
export function describeEvent(
  catalog: Catalog,
  shown: KitEvent,
  view: Position,
  seatName: SeatName,
): string | undefined {
  if (!catalog.hasEventFlow) return sentenceOf(catalog, shown, view, seatName);
  const { flow, ...event } = shown;
  if (isSighting(event)) {
    // Only a viewer who sees everything is shown who sighted a piece, and nothing enters or leaves that view.
    const fog = flow ? undefined : catalog.fogs.find(({ name }) => name === event.list);
    return fog?.text?.(event.piece, event.type === "flow.sighted");
  }
  const sentence = sentenceOf(catalog, event, view, seatName);
  return sentence !== undefined && flow?.cause ? `${sentence} [trigger: ${flow.cause.trigger}]` : sentence;
}

/** An event without `text` stays out of the log, unless no event has any: then each is spelt out, after its first seat. */
function sentenceOf(catalog: Catalog, event: Tagged, view: Position, seatName: SeatName): string | undefined {
  if (isFlowEvent(event)) return undefined;
  const { text, fields = {} } = catalog.events.get(event.type) ?? {};
  if (text) return text(event, view);
  if ([...catalog.events.values()].some((other) => other.text)) return undefined;
  const isSeat = ([key, value]: [string, unknown]): boolean =>
    typeof value === "number" && key in fields && holdsSeats(fields[key]);
  const [key, seat] = Object.entries(event).find(isSeat) ?? [];
  if (key === undefined) return `${capitalised(spell(catalog, event, fields, seatName))}.`;
  return `${seatName(Number(seat))} ${spell(catalog, { ...event, [key]: undefined }, fields, seatName)}.`;
}

export function describeAnswer(catalog: Catalog, answer: Answer, view: Position, seatName: SeatName): string {
  const action = catalog.actions.get(answer.type);
  const label = action?.label?.(answer, view);
  if (label !== undefined) return label;
  // Only one question is open at a time, so "accept: yes" needs no more.
  const [key] = action?.kind === "decision" && action.keys.length === 1 ? action.keys : [];
  if (key && typeof answer[key] === "boolean") return `${nameInWords(key)}: ${valueInWords(answer[key])}`;
  return spell(catalog, answer, action?.fields ?? {}, seatName);
}

/** A command or an event, with its seats and cards by their names. */
function spell(catalog: Catalog, tagged: Tagged, fields: Shape, seatName: SeatName): string {
  return taggedInWords(tagged, (value, field) => {
    const schema = fields[field];
    const word = (item: unknown): unknown => {
      if (schema && typeof item === "number" && holdsSeats(schema)) return seatName(item);
      const pool = [...catalog.pools.values()].find(({ of, look }) => look && schema && canName(schema, item, of));
      return pool?.look?.(item).name ?? (typeof item === "string" ? nameInWords(item) : item);
    };
    return valueInWords(Array.isArray(value) ? value.map(word) : word(value));
  });
}
