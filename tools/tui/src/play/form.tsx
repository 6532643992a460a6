import { nameInWords } from "@turnlog/base";
import type { Card, Choice, Tagged } from "@turnlog/engine";
import { type AnswerForm, clamp, inCardOrder } from "@turnlog/presenter";
import { type ReactElement, type ReactNode, useState } from "react";
import type { Key } from "../terminal/keys.ts";
import { BOLD, DIM, run } from "../text/row.ts";
import type { Binding } from "../widgets/bindings.tsx";
import { movedBy } from "../widgets/list.tsx";
import { Pane } from "../widgets/pane.tsx";
import { Heading, Paragraph, TextField, TextRows } from "../widgets/text.tsx";
import { CardList } from "./card-list.tsx";

const PROMPT_ROWS = 3;
const LONGEST_AMOUNT = 16;
const AMOUNT_STEPS: Readonly<Record<Key, number>> = { up: 1, right: 1, down: -1, left: -1, pageup: 10, pagedown: -10 };

/** A form on the keyboard: pick one, tick several, put in order, or type an amount. */
export interface KeyboardForm {
  readonly element: ReactElement;
  /** Only hints: `press` reads the keys itself. */
  readonly hints: readonly Binding[];
  /** Returns the command that Enter completes, or why Enter cannot go on. */
  press(key: Key): { command: Tagged } | { problem: string } | undefined;
  /** Says whether there was anything to take back. */
  back(): boolean;
}

/** Where the person is in one question of a form. */
interface Cursor {
  readonly question?: AnswerForm["question"];
  readonly row: number;
  /** The digits of an amount. `undefined` until one is typed, so that the first replaces the suggestion. */
  readonly typed?: string;
}

export function useForm(form: AnswerForm | undefined, cards: readonly Card[]): KeyboardForm | undefined {
  const [cursor, setCursor] = useState<Cursor>({ row: 0 });
  if (!form) return undefined;
  const { question, offer } = form;
  const { choice } = question;
  const { row, typed }: Cursor = cursor.question === question ? cursor : { row: 0 };
  const items = choice.kind === "amount" ? [] : inCardOrder(choice.from, offer.type, cards);
  const chosen = items[row]?.index ?? 0;

  const press: KeyboardForm["press"] = (key) => {
    if (key === "enter") {
      if (choice.kind === "one") form.picked = [chosen];
      if (!form.canConfirm) return { problem: `${form.instruction}.` };
      const command = form.confirm();
      if (!command) setCursor({ row: 0 });
      return command && { command };
    }
    if (choice.kind === "amount") setCursor({ question, row, typed: editAmount(form, choice, typed, key) });
    else if (key === "space") form.toggle(chosen);
    else setCursor({ question, row: movedBy(key, row, items.length) ?? row });
  };
  const labels = items.map(({ item, index }) => `${boxOf(form, index)}${form.describe(item)}`);
  const element = (
    <FormHeading form={form}>
      {choice.kind === "amount" ? (
        <TextField label={`${nameInWords(question.name)}: `} text={typed ?? String(form.amount)} />
      ) : (
        <Pane>
          <CardList labels={labels} chosen={row} cards={cards} card={items[row]?.card} />
        </Pane>
      )}
    </FormHeading>
  );
  return { element, hints: hintsFor(choice.kind), press, back: () => form.back() };
}

function FormHeading({ form, children }: { readonly form: AnswerForm; readonly children: ReactNode }): ReactElement {
  const { offer, question, answered, instruction, picked } = form;
  const isSeveral = question.choice.kind === "set" || question.choice.kind === "order";
  return (
    <>
      <Heading title="Your choice" />
      <Paragraph row={[run(offer.prompt ?? offer.type, BOLD)]} limit={PROMPT_ROWS} />
      <TextRows
        rows={answered.map(([field, answer]) => [
          run(`${nameInWords(field)}: `, DIM),
          run(form.describe(answer, field)),
        ])}
      />
      <Paragraph row={[run(isSeveral ? `${instruction} (${picked.length} so far)` : instruction, DIM)]} limit={2} />
      {children}
    </>
  );
}

function hintsFor(kind: Choice["kind"]): Binding[] {
  const hint = (keys: Key[], label: string): Binding => ({ keys, label, help: label });
  if (kind === "amount") return [hint(["0-9"], "type"), hint(["up", "down"], "more, less"), hint(["enter"], "done")];
  if (kind === "one") return [hint(["up", "down"], "choose"), hint(["enter"], "pick")];
  const pick = hint(["space"], kind === "set" ? "tick" : "put next");
  return [hint(["up", "down"], "choose"), pick, hint(["enter"], "done")];
}

function boxOf({ question, picked }: AnswerForm, index: number): string {
  const { kind } = question.choice;
  const place = picked.indexOf(index) + 1;
  return kind === "one" ? "" : `[${place === 0 ? " " : kind === "set" ? "x" : place}] `;
}

/** Sets the form's amount by a key, and gives the digits that have then been typed. */
function editAmount(
  form: AnswerForm,
  { min, max }: { min: number; max: number },
  typed: string | undefined,
  key: Key,
): string | undefined {
  if (Object.hasOwn(AMOUNT_STEPS, key)) {
    form.amount = clamp((Number.isNaN(form.amount) ? min : form.amount) + AMOUNT_STEPS[key], min, max);
    return undefined;
  }
  if (key !== "backspace" && !/^[\d-]$/.test(key)) return typed;
  const digits = (key === "backspace" ? (typed ?? String(form.amount)).slice(0, -1) : (typed ?? "") + key).slice(
    0,
    LONGEST_AMOUNT,
  );
  form.amount = digits === "" ? Number.NaN : Number(digits);
  return digits;
}
