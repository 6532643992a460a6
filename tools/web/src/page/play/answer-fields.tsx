import { nameInWords, sameJson } from "@turnlog/base";
import type { Card } from "@turnlog/engine";
import { type AnswerForm, type CommandDraft, isFor, optionsOf } from "@turnlog/presenter";
import type { ReactNode } from "react";

/** What a form asks, in words. */
export function questionOf(form: AnswerForm): string {
  const { offer, question, instruction, answered } = form;
  const settled = answered.map(([name, answer]) => `${nameInWords(name)}: ${form.describe(answer, name)}`);
  const field = Object.keys(offer.fields ?? {}).length > 1 ? `${nameInWords(question.name)}: ` : "";
  return [offer.prompt ?? offer.type, ...settled, field + instruction].join(" · ");
}

/** The controls for a form's present field. Items that are all cards on the table are picked there. */
export function AnswerFields({
  draft,
  form,
  onCards,
}: {
  draft: CommandDraft;
  form: AnswerForm;
  onCards: readonly Card[];
}): ReactNode {
  const { choice, name } = form.question;
  const options = optionsOf(form);
  const copies = (list: readonly unknown[], item: unknown): number =>
    list.filter((other) => sameJson(other, item)).length;
  const choices = onCards.filter((card) => isFor(card, form.offer.type)).map((card) => card.choice);
  const areOnCards = options.every((option) => copies(choices, option) >= copies(options, option));
  return (
    <>
      {choice.kind === "amount" && (
        <>
          <input
            type="range"
            aria-label={name}
            min={choice.min}
            max={choice.max}
            value={form.amount || 0}
            onChange={({ target }) => draft.setAmount(target.valueAsNumber)}
          />
          <input
            type="number"
            aria-label={`${name}, as a number`}
            min={choice.min}
            max={choice.max}
            value={Number.isNaN(form.amount) ? "" : form.amount}
            onChange={({ target }) => draft.setAmount(target.valueAsNumber)}
            onKeyDown={({ key }) => key === "Enter" && draft.confirm()}
          />
        </>
      )}
      {(areOnCards ? [] : options).map((option, index) => {
        const place = form.picked.indexOf(index);
        return (
          <button
            key={index}
            type="button"
            className="option"
            aria-pressed={choice.kind === "one" ? undefined : place >= 0}
            onClick={() => draft.toggle(index)}
          >
            {choice.kind === "order" && place >= 0 && `${place + 1}. `}
            {form.describe(option)}
          </button>
        );
      })}
      {choice.kind !== "one" && (
        <button type="button" className="primary" disabled={!form.canConfirm} onClick={() => draft.confirm()}>
          Confirm{choice.kind !== "amount" && ` (${form.picked.length})`}
        </button>
      )}
    </>
  );
}
