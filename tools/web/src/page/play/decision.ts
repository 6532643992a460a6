import { sameJson } from "@turnlog/base";
import type { Offer, Piece, Tagged } from "@turnlog/engine";
import { AnswerForm, isFor, type MenuEntry, standsFor } from "@turnlog/presenter";
import type { Standing } from "../scene/interaction.ts";
import { Store } from "../store.ts";
import type { FollowedMatch } from "./live-match.ts";

/** A seat's way to a command through the menu, a form, or a click on a piece or a card. */
export class CommandDraft extends Store {
  /** What the seat may send on its turn. */
  entries: readonly MenuEntry[] = [];
  form: AnswerForm | undefined;
  /** The commands that the last click could mean, when there are several. */
  shortlist: readonly MenuEntry[] | undefined;
  #isSending = false;

  constructor(private readonly live: FollowedMatch) {
    super();
  }

  /** To be called whenever the match has changed. What is half picked outlasts other seats' steps. */
  catchUp(): void {
    const { isMyTurn, latest, info } = this.live;
    const menu = (isMyTurn && latest?.screen.menu) || [];
    const entries = menu.filter(({ command }) => !info?.anytime.includes(command.type));
    if (sameJson(entries, this.entries)) return;
    this.entries = entries;
    this.#reset();
  }

  choose({ command, offer }: MenuEntry): void {
    if (offer) this.#open(offer);
    else void this.#send(command);
  }

  /** How a piece stands. `rank` counts the pieces before it with the same `choice`. */
  standingOf(piece: Piece, rank = 0): Standing {
    if (!this.form) return this.entriesFor(piece).length > 0 ? "playable" : undefined;
    const index = this.#indexOf(piece, rank);
    if (index === undefined) return undefined;
    return this.form.picked.includes(index) ? "picked" : "playable";
  }

  /** Where a piece comes in the order that is being made, from 1. */
  placeInOrder(piece: Piece, rank: number): number | undefined {
    const index = this.#indexOf(piece, rank);
    if (this.form?.question.choice.kind !== "order" || index === undefined) return undefined;
    return this.form.picked.indexOf(index) + 1 || undefined;
  }

  /** The entries that a piece's `choice` could mean. */
  entriesFor(piece: Piece): MenuEntry[] {
    return this.entries.filter(({ command, offer }) => {
      if (!offer) return standsFor(piece, command);
      return (
        isFor(piece, offer.type) && optionsOf(new AnswerForm(offer)).some((option) => sameJson(option, piece.choice))
      );
    });
  }

  /** What picking a piece would send at once, in words. */
  moveOf(piece: Piece): string | undefined {
    if (this.form) return this.form.question.choice.kind === "one" ? "pick it" : undefined;
    const [only, ...others] = this.entriesFor(piece);
    return only && !only.offer && others.length === 0 ? only.label : undefined;
  }

  pick(piece: Piece, rank = 0): void {
    const entries = this.form ? [] : this.entriesFor(piece);
    if (entries.length === 1) this.choose(entries[0]);
    this.shortlist = entries.length > 1 ? entries : undefined;
    const index = this.#indexOf(piece, rank);
    if (index === undefined) this.changed();
    else this.toggle(index);
  }

  /** Picks an item of the form, or puts it back. Where it takes just one, that is the answer. */
  toggle(index: number): void {
    const { form } = this;
    const takesOne = form?.question.choice.kind === "one";
    this.live.complain(undefined);
    if (!takesOne || !form.picked.includes(index)) form?.toggle(index);
    if (takesOne) this.confirm();
    this.changed();
  }

  setAmount(amount: number): void {
    if (this.form) this.form.amount = amount;
    this.changed();
  }

  confirm(): void {
    const command = this.form?.confirm();
    if (command) void this.#send(command);
    this.changed();
  }

  get canGoBack(): boolean {
    const { form, shortlist, entries } = this;
    return form ? entries.length > 1 || form.picked.length > 0 || form.answered.length > 0 : shortlist !== undefined;
  }

  back(): void {
    if (this.form?.back()) this.changed();
    else this.#reset();
  }

  async #send(command: Tagged): Promise<void> {
    if (this.#isSending) return;
    this.#isSending = true;
    const isPlayed = await this.live.play(command);
    this.#isSending = false;
    if (isPlayed) this.#reset();
  }

  #reset(): void {
    this.#open(this.entries.length === 1 ? this.entries[0].offer : undefined);
  }

  #open(offer: Offer | undefined): void {
    this.form = offer && new AnswerForm(offer);
    this.shortlist = undefined;
    this.changed();
  }

  #indexOf(piece: Piece, rank: number): number | undefined {
    if (!this.form || !isFor(piece, this.form.offer.type)) return undefined;
    const indexes = optionsOf(this.form).flatMap((option, index) => (sameJson(option, piece.choice) ? index : []));
    return indexes[this.form.question.choice.kind === "one" ? 0 : rank];
  }
}

/** What the form's present field can be picked from. */
export function optionsOf({ question: { choice } }: AnswerForm): readonly unknown[] {
  return choice.kind === "amount" ? [] : choice.from;
}
