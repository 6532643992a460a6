import { nameInWords, taggedInWords, valueInWords } from "@turnlog/base";
import type { Tagged } from "@turnlog/engine";
import type { Catalog } from "../catalog.ts";
import { holdsSeats } from "../commands.ts";
import { isFlowEvent, isSighting, type KitEvent, type Position } from "../flow.ts";
import type { Answer } from "../parts.ts";
import { canName } from "./table-picks.ts";

/** An event's sentence, with the trigger that caused it for a viewer who is shown that. */
export function describeEvent(catalog: Catalog, shown: KitEvent, view: Position): string | undefined {
  if (!catalog.hasEventFlow) return sentenceOf(catalog, shown, view);
  const { flow, ...event } = shown;
  if (isSighting(event)) {
    // Only a viewer who sees everything is shown who sighted a piece, and nothing enters or leaves that view.
    const fog = flow ? undefined : catalog.fogs.find(({ name }) => name === event.list);
    return fog?.text?.(event.piece, event.type === "flow.sighted");
  }
  const sentence = sentenceOf(catalog, event, view);
  return sentence !== undefined && flow?.cause ? `${sentence} [trigger: ${flow.cause.trigger}]` : sentence;
}

/** An event without `text` stays out of the log, unless no event has any: then each is spelt out. */
function sentenceOf({ events }: Catalog, event: Tagged, view: Position): string | undefined {
  if (isFlowEvent(event)) return undefined;
  const text = events.get(event.type)?.text;
  if (text) return text(event, view);
  return [...events.values()].some((other) => other.text) ? undefined : taggedInWords(event);
}

export function describeAnswer(
  catalog: Catalog,
  answer: Answer,
  view: Position,
  seatName: (seat: number) => string,
): string {
  const action = catalog.actions.get(answer.type);
  const label = action?.label?.(answer, view);
  if (label !== undefined) return label;
  // Only one question is open at a time, so "accept: yes" needs no more.
  const [key] = action?.kind === "decision" && action.keys.length === 1 ? action.keys : [];
  if (key && typeof answer[key] === "boolean") return `${nameInWords(key)}: ${valueInWords(answer[key])}`;
  return taggedInWords(answer, (value, field) => {
    const schema = action?.fields[field];
    const word = (item: unknown): unknown => {
      if (schema && typeof item === "number" && holdsSeats(schema)) return seatName(item);
      const pool = [...catalog.pools.values()].find(({ of, look }) => look && schema && canName(schema, item, of));
      return pool?.look?.(item).name ?? (typeof item === "string" ? nameInWords(item) : item);
    };
    return valueInWords(Array.isArray(value) ? value.map(word) : word(value));
  });
}
