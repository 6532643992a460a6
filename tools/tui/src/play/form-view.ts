import type { Card, Tagged } from "@turnlog/engine";
import { type AnswerForm, clamp, inCardOrder } from "@turnlog/presenter";
import type { Key } from "../terminal/screen.ts";
import { type Block, heading, type Size } from "../text/block.ts";
import { BOLD, DIM, run, wrap } from "../text/row.ts";
import type { Binding } from "../widgets/bindings.ts";
import { drawField } from "../widgets/dialog.ts";
import { Menu } from "../widgets/menu.ts";
import { withCardNote } from "./card-note.ts";

const PROMPT_ROWS = 3;
const LONGEST_AMOUNT = 16;
const AMOUNT_STEPS: Readonly<Record<Key, number>> = { up: 1, right: 1, down: -1, left: -1, pageup: 10, pagedown: -10 };

/** A form on the keyboard: pick one, tick several, put in order, or type an amount. */
export class FormView {
  #menu = new Menu();
  /** The digits of an amount. `undefined` until one is typed, so that the first replaces the suggestion. */
  #typed: string | undefined;

  constructor(
    readonly form: AnswerForm,
    private readonly cards: readonly Card[],
  ) {}

  /** Only hints: `press` reads the keys itself. */
  get hints(): Binding[] {
    const { kind } = this.form.question.choice;
    const hint = (keys: Key[], label: string): Binding => ({ keys, label, help: label });
    if (kind === "amount") return [hint(["0-9"], "type"), hint(["up", "down"], "more, less"), hint(["enter"], "done")];
    if (kind === "one") return [hint(["up", "down"], "choose"), hint(["enter"], "pick")];
    const pick = hint(["space"], kind === "set" ? "tick" : "put next");
    return [hint(["up", "down"], "choose"), pick, hint(["enter"], "done")];
  }

  /** Returns the command that Enter completes, or why Enter cannot go on. */
  press(key: Key): { command: Tagged } | { problem: string } | undefined {
    const { form } = this;
    const { choice } = form.question;
    if (key === "enter") return this.#confirm();
    if (choice.kind === "amount") this.#editAmount(key, choice);
    else if (key === "space") form.toggle(this.#chosen);
    else this.#menu.move(key, choice.from.length);
    return undefined;
  }

  /** Says whether there was anything to take back. */
  back(): boolean {
    const { question } = this.form;
    const wentBack = this.form.back();
    if (this.form.question !== question) this.#restart();
    return wentBack;
  }

  draw({ width, height }: Size): Block {
    const { offer, question, answered, instruction, picked } = this.form;
    const { name, choice } = question;
    const isSeveral = choice.kind === "set" || choice.kind === "order";
    const top = [
      heading("Your choice", width),
      ...wrap([run(offer.prompt ?? offer.type, BOLD)], width, PROMPT_ROWS),
      ...answered.map(([field, answer]) => [run(`${field}: `, DIM), run(this.form.describe(answer, field))]),
      ...wrap([run(isSeveral ? `${instruction} (${picked.length} so far)` : instruction, DIM)], width, 2),
    ];
    if (choice.kind === "amount")
      return [...top, drawField(`${name}: `, this.#typed ?? String(this.form.amount), width)];
    const rows = this.#rows();
    const items = rows.map(({ item, index }) => ({ label: `${this.#boxOf(index)}${this.form.describe(item)}` }));
    const room = { width, height: height - top.length };
    return [
      ...top,
      ...withCardNote((size) => this.#menu.draw(items, size), this.cards, rows[this.#menu.index]?.card, room),
    ];
  }

  #rows(): ReturnType<typeof inCardOrder> {
    const { offer, question } = this.form;
    return question.choice.kind === "amount" ? [] : inCardOrder(question.choice.from, offer.type, this.cards);
  }

  /** The index among the choice's items of the one under the cursor. */
  get #chosen(): number {
    return this.#rows()[this.#menu.index]?.index ?? 0;
  }

  #boxOf(index: number): string {
    const { kind } = this.form.question.choice;
    const place = this.form.picked.indexOf(index) + 1;
    if (kind === "one") return "";
    return `[${place === 0 ? " " : kind === "set" ? "x" : place}] `;
  }

  #confirm(): { command: Tagged } | { problem: string } | undefined {
    const { form } = this;
    if (form.question.choice.kind === "one") form.picked = [this.#chosen];
    if (!form.canConfirm) return { problem: `${form.instruction}.` };
    const command = form.confirm();
    if (!command) this.#restart();
    return command && { command };
  }

  #editAmount(key: Key, { min, max }: { min: number; max: number }): void {
    const { form } = this;
    if (Object.hasOwn(AMOUNT_STEPS, key)) {
      form.amount = clamp((Number.isNaN(form.amount) ? min : form.amount) + AMOUNT_STEPS[key], min, max);
      this.#typed = undefined;
    } else if (key === "backspace" || /^[\d-]$/.test(key)) {
      const typed = key === "backspace" ? (this.#typed ?? String(form.amount)).slice(0, -1) : (this.#typed ?? "") + key;
      this.#typed = typed.slice(0, LONGEST_AMOUNT);
      form.amount = typed === "" ? Number.NaN : Number(this.#typed);
    }
  }

  #restart(): void {
    this.#menu = new Menu();
    this.#typed = undefined;
  }
}
