import type { Action, Choice, Controls, Offer, Prompt, Selection } from "turnlog";
import type { Position } from "../flow.ts";
import type { Answer } from "../parts.ts";
import { spellValue } from "./wording.ts";

/** For the entries of a menu. The others are taken by the screens. */
const KEYS = "123456789abcdefgimnorstvwxyz";

/** An answer half given. A `Selection` holds only flat values, so it is kept there as JSON. */
interface Draft {
  readonly type?: string;
  /** The fields that are settled, in order. */
  readonly values: readonly unknown[];
  /** For the next field: the indexes that are ticked, or the characters that are typed. */
  readonly ticked?: readonly number[];
  readonly typed?: string;
  /** Of a menu with more entries than keys. */
  readonly page?: number;
}

type Move = Pick<Action<Answer>, "command" | "select">;
type Entry = Move & { readonly label: string };

/** Controls that ask for any answer, field by field, for an interface that has no dialogs of its own. */
export function controlsFor(
  offersOf: (view: Position, player: number) => readonly Offer<Answer>[],
  describe: (answer: Answer, view: Position) => string,
): Controls<Position, Answer> {
  return {
    fromOffers: true,
    prompt({ view, player, legal, selection }) {
      const draft: Draft = selection.draft ? JSON.parse(String(selection.draft)) : { values: [] };
      const offers = offersOf(view, player);
      const chosen = offers.length === 1 ? offers[0] : offers.find(({ type }) => type === draft.type);
      if (chosen && isAskedByField(chosen)) return askField(chosen, draft);
      const entries = offers.flatMap((offer): Entry[] =>
        isAskedByField(offer)
          ? [{ label: `${offer.prompt ?? offer.type}…`, select: selecting({ type: offer.type, values: [] }) }]
          : legal
              .filter(({ type }) => type === offer.type)
              .map((command) => ({ label: describe(command, view), command })),
      );
      return { text: chosen?.prompt, actions: onKeys(entries, draft) };
    },
  };
}

function isAskedByField({ fields = {} }: Offer): boolean {
  return Object.values(fields).some(({ kind }) => kind !== "one");
}

function askField({ type, prompt, fields = {} }: Offer, draft: Draft): Prompt<Answer> {
  const keys = Object.keys(fields);
  const field = keys[draft.values.length];
  const choice = fields[field];
  const title = keys.length === 1 ? (prompt ?? type) : `${prompt ?? type}, ${field}`;
  const settle = (value: unknown): Move => {
    const values = [...draft.values, value];
    if (values.length < keys.length) return { select: selecting({ type, values }) };
    return { command: { type, ...Object.fromEntries(keys.map((key, index) => [key, values[index]])) } };
  };
  if (choice.kind === "one") {
    const entries = choice.from.map((value) => ({ label: spellValue(value), ...settle(value) }));
    return { text: title, actions: onKeys(entries, draft) };
  }
  const { value, actions } = choice.kind === "amount" ? typing(choice, draft) : ticking(choice.from, draft);
  const range = choice.min === choice.max ? choice.min : `${choice.min} to ${choice.max}`;
  return {
    text: `${title} (${range}): ${spellValue(value)}`,
    actions: [{ key: "enter", label: "confirm", ...settle(value) }, ...actions],
  };
}

interface Editing {
  readonly value: unknown;
  readonly actions: readonly Action<Answer>[];
}

function typing({ min }: Choice & { kind: "amount" }, draft: Draft): Editing {
  const { typed = "" } = draft;
  const type = (key: string, label: string, text: string) => ({
    key,
    label,
    select: selecting({ ...draft, typed: text }),
  });
  const digits = [..."0123456789"].map((digit) => type(digit, "type", typed + digit));
  const sign = min < 0 && typed === "" ? [type("-", "type", "-")] : [];
  return {
    value: /\d/.test(typed) ? Number(typed) || 0 : min,
    actions: [...digits, ...sign, type("left", "erase", typed.slice(0, -1))],
  };
}

function ticking(from: readonly unknown[], draft: Draft): Editing {
  const { ticked = [] } = draft;
  const entries = from.map((item, index) => {
    const toggled = ticked.includes(index) ? ticked.filter((other) => other !== index) : [...ticked, index];
    return { label: spellValue(item), select: selecting({ ...draft, ticked: toggled }) };
  });
  return { value: ticked.map((index) => from[index]), actions: onKeys(entries, draft) };
}

function onKeys(entries: readonly Entry[], draft: Draft): Action<Answer>[] {
  const pages = Math.ceil(entries.length / KEYS.length);
  const page = draft.page ?? 0;
  const shown = entries.slice(page * KEYS.length, (page + 1) * KEYS.length);
  const more = { key: "tab", label: "more", select: selecting({ ...draft, page: (page + 1) % pages }) };
  return [...shown.map((entry, index) => ({ key: KEYS[index], ...entry })), ...(pages > 1 ? [more] : [])];
}

function selecting(draft: Draft): Selection {
  return { draft: JSON.stringify(draft) };
}
