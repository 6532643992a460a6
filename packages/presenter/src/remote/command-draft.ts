import { sameJson } from "@turnlog/base";
import type { Offer, Piece } from "@turnlog/engine";
import { AnswerForm } from "../play/answer-form.ts";
import { isFor, standsFor } from "../play/choices.ts";
import type { MenuEntry } from "../play/menu.ts";
import type { Sender } from "./sender.ts";

/** How a piece or a card stands to the decision at hand. */
export type Standing = "playable" | "picked" | undefined;

/** A seat's way to a command through the menu, a form, or a click on a piece or a card. */
export class CommandDraft {
  /** What the seat may send on its turn. */
  entries: readonly MenuEntry[] = [];
  form: AnswerForm | undefined;
  /** The commands that the last click could mean, when there are several. */
  shortlist: readonly MenuEntry[] | undefined;
  /** What that click was on. */
  #clicked: { readonly piece: Piece; readonly rank: number } | undefined;
  #player: number | undefined;

  /** `anytime` has the types of the commands that are left to the list of all moves. */
  constructor(
    private readonly sender: Sender,
    private readonly anytime: readonly string[],
  ) {}

  /** To be called whenever the match has changed. What is half picked outlasts other seats' steps. */
  catchUp(): void {
    const { player, turn } = this.sender;
    const menu = (player !== undefined && turn?.menu) || [];
    const entries = menu.filter(({ command }) => !this.anytime.includes(command.type));
    if (player === this.#player && sameJson(entries, this.entries)) return;
    this.#player = player;
    this.entries = entries;
    this.#reset();
  }

  choose({ command, offer }: MenuEntry): void {
    const { sender } = this;
    const send = async (): Promise<unknown> => (await sender.play(command)) && this.#reset();
    const clicked = this.shortlist && this.#clicked;
    if (offer) {
      this.#open(offer);
      if (clicked) this.pick(clicked.piece, clicked.rank);
    } else if (this.anytime.includes(command.type) || sender.player === undefined) {
      // It is for the seat that has the screen now, whoever's turn it is.
      void send();
    } else sender.inTurn(send);
  }

  /** How a piece stands. `rank` counts the pieces before it with the same `choice`. */
  standingOf(piece: Piece, rank = 0): Standing {
    const clicked = this.shortlist && this.#clicked;
    const keyOf = ({ choice, choiceFor }: Piece, rank: number): unknown => [choice, choiceFor, rank];
    if (clicked && sameJson(keyOf(piece, rank), keyOf(clicked.piece, clicked.rank))) return "picked";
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
    this.shortlist = entries.length > 1 ? entries : undefined;
    this.#clicked = { piece, rank };
    if (entries.length === 1) this.choose(entries[0]);
    const index = this.#indexOf(piece, rank);
    if (index === undefined) this.sender.host.redraw();
    else this.toggle(index);
  }

  /** Picks an item of the form, or puts it back. Where it takes just one, that is the answer. */
  toggle(index: number): void {
    const { form } = this;
    const takesOne = form?.question.choice.kind === "one";
    this.sender.complain(undefined);
    if (!takesOne || !form.picked.includes(index)) form?.toggle(index);
    if (takesOne) this.confirm();
    this.sender.host.redraw();
  }

  setAmount(amount: number): void {
    if (this.form) this.form.amount = amount;
    this.sender.host.redraw();
  }

  confirm(): void {
    const { form, sender } = this;
    const command = form?.confirm();
    // A form is answered once, however often it was confirmed.
    if (command) sender.inTurn(async () => this.form === form && (await sender.play(command)) && this.#reset());
    this.sender.host.redraw();
  }

  get canGoBack(): boolean {
    const { form, shortlist, entries } = this;
    return form ? entries.length > 1 || form.picked.length > 0 || form.answered.length > 0 : shortlist !== undefined;
  }

  back(): void {
    if (this.form?.back()) this.sender.host.redraw();
    else this.#reset();
  }

  #reset(): void {
    this.#open(this.entries.length === 1 ? this.entries[0].offer : undefined);
  }

  #open(offer: Offer | undefined): void {
    this.form = offer && new AnswerForm(offer);
    this.shortlist = undefined;
    this.sender.host.redraw();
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
