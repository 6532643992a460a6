import { valueInWords } from "@turnlog/base";
import type { Choice, Offer, Tagged } from "@turnlog/engine";

/** An offer, with what to call the seats in its `seatFields`. */
export type FormOffer = Offer & { readonly seatNames?: readonly string[] };

/** The field that a form is asking for. */
export interface Question {
  readonly name: string;
  readonly choice: Choice;
}

/** Fills in the fields of an offer one after another, until they make a command. Only the rules can say if it is allowed. */
export class AnswerForm {
  /** For a list of items: the indexes in `from` of those that are picked, in the order of their picking. */
  picked: readonly number[] = [];
  /** For an amount. It may be out of range while it is being typed. */
  amount = 0;
  readonly #questions: readonly Question[];
  readonly #answers: unknown[] = [];

  /** The offer must have at least one field. */
  constructor(readonly offer: FormOffer) {
    this.#questions = Object.entries(offer.fields ?? {}).map(([name, choice]) => ({ name, choice }));
    this.#clear();
  }

  get question(): Question {
    return this.#questions[this.#answers.length];
  }

  /** The fields before the present one, with their answers. */
  get answered(): [name: string, answer: unknown][] {
    return this.#answers.map((answer, index) => [this.#questions[index].name, answer]);
  }

  /** An item or an answer of a field, in words. */
  describe(item: unknown, field: string = this.question.name): string {
    if (Array.isArray(item))
      return item.length === 0 ? "none" : item.map((one) => this.describe(one, field)).join(", ");
    const { seatFields, seatNames } = this.offer;
    const seat = typeof item === "number" && seatFields?.includes(field) ? seatNames?.[item] : undefined;
    return seat ?? valueInWords(item);
  }

  /** What to do, as in "Pick 3". */
  get instruction(): string {
    const { choice } = this.question;
    if (choice.kind === "one") return "Pick one";
    const { min, max } = choice;
    if (choice.kind === "amount") return `Name an amount from ${min} to ${max}`;
    if (choice.from.length === 0) return "There is nothing to pick";
    const count = min === max ? String(min) : min === 0 ? `up to ${max}` : `${min} to ${max}`;
    if (choice.kind === "set")
      return min === 0 && max > 1 && max >= choice.from.length ? "Pick any number" : `Pick ${count}`;
    return min === choice.from.length ? "Put them in order" : `Pick ${count}, in order`;
  }

  /** Whether the present field has an answer that fits its choice. */
  get canConfirm(): boolean {
    const { choice } = this.question;
    if (choice.kind === "one") return this.picked.length === 1;
    const number = choice.kind === "amount" ? this.amount : this.picked.length;
    return Number.isInteger(number) && number >= choice.min && number <= choice.max;
  }

  /** Picks an item, or puts it back. Where only one can be picked it replaces the last; past any other limit it is ignored. */
  toggle(index: number): void {
    const { choice } = this.question;
    if (choice.kind === "amount" || !(index in choice.from)) return;
    const most = choice.kind === "one" ? 1 : choice.max;
    if (this.picked.includes(index)) this.picked = this.picked.filter((other) => other !== index);
    else if (this.picked.length < most) this.picked = [...this.picked, index];
    else if (most === 1) this.picked = [index];
  }

  /** Goes on to the next field. At the last it gives the command and stays, so that a refused one can be changed. */
  confirm(): Tagged | undefined {
    if (!this.canConfirm) return undefined;
    const answer = this.#answer();
    if (this.#answers.length === this.#questions.length - 1) {
      return { ...Object.fromEntries([...this.answered, [this.question.name, answer]]), type: this.offer.type };
    }
    this.#answers.push(answer);
    this.#clear();
    return undefined;
  }

  /** Drops what is picked or, if nothing is, goes back a field. Says whether there was anything to take back. */
  back(): boolean {
    if (this.picked.length === 0 && this.#answers.length === 0) return false;
    if (this.picked.length === 0) this.#answers.pop();
    this.#clear();
    return true;
  }

  #answer(): unknown {
    const { choice } = this.question;
    if (choice.kind === "amount") return this.amount;
    const indexes = choice.kind === "set" ? this.picked.toSorted((a, b) => a - b) : this.picked;
    const items = indexes.map((index) => choice.from[index]);
    return choice.kind === "one" ? items[0] : items;
  }

  #clear(): void {
    const { choice } = this.question;
    this.picked = [];
    this.amount = choice.kind === "amount" ? choice.min : 0;
  }
}
