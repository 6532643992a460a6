import type { Tagged } from "@turnlog/engine";
import type { Catalog } from "../catalog.ts";
import { isFlowEvent, isSighting, type KitEvent, type Position } from "../flow.ts";
import type { Answer } from "../parts.ts";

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
  return [...events.values()].some((other) => other.text) ? undefined : spell(event);
}

export function describeAnswer({ actions }: Catalog, answer: Answer, view: Position): string {
  const action = actions.get(answer.type);
  const label = action?.label?.(answer, view);
  if (label !== undefined) return label;
  // Only one question is open at a time, so "accept: yes" needs no more.
  const [key] = action?.kind === "decision" && action.keys.length === 1 ? action.keys : [];
  return key && typeof answer[key] === "boolean" ? `${key}: ${spellValue(answer[key])}` : spell(answer);
}

/** "play 2C", or with the fields' names where they are needed: "move from 3; to 5". */
function spell({ type, ...fields }: Tagged): string {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  const isPlain = entries.length === 1 && typeof entries[0][1] !== "boolean";
  const words = entries.map(([key, value]) => (isPlain ? spellValue(value) : `${key} ${spellValue(value)}`));
  return words.length === 0 ? type : `${type}${isPlain ? "" : ":"} ${words.join("; ")}`;
}

function spellValue(value: unknown): string {
  if (Array.isArray(value)) return value.length === 0 ? "nothing" : value.map(spellValue).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value === null || value === undefined) return "?";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
