import type { Card, Match, Offer } from "@turnlog/engine";
import {
  type MenuEntry,
  matchingEntries,
  menuFor,
  offersTo,
  type Picked,
  parseTyped,
  standsFor,
} from "@turnlog/presenter";
import { typedBy } from "../terminal/keys.ts";
import type { Key } from "../terminal/screen.ts";
import { type Block, heading, type Size } from "../text/block.ts";
import { BOLD, DIM, run, wrap } from "../text/row.ts";
import { drawField, edited } from "../widgets/dialog.ts";
import { Menu } from "../widgets/menu.ts";
import { withCardNote } from "./card-note.ts";

/** A seat's commands at one moment. Typing filters them, or spells out any command as JSON. */
export class CommandMenu {
  readonly #entries: readonly MenuEntry[];
  readonly #prompt: string | undefined;
  readonly #menu = new Menu();
  #text = "";

  constructor(
    private readonly match: Match,
    private readonly player: number,
  ) {
    this.#entries = menuFor(match, player);
    const offers = offersTo(match, player);
    this.#prompt = offers.length === 1 ? offers[0].prompt : undefined;
  }

  /** The form to go straight to, if the seat has nothing else to do. */
  get onlyForm(): Offer | undefined {
    const inTurn = this.#entries.filter(({ command }) => !this.match.game.anytime?.includes(command.type));
    return inTurn.length === 1 ? inTurn[0].offer : undefined;
  }

  /** The menu of the match as it is now, with what has been typed so far. */
  refreshed(): CommandMenu {
    const menu = new CommandMenu(this.match, this.player);
    menu.#text = this.#text;
    return menu;
  }

  /** Returns what Enter picks. */
  press(key: Key): Picked | { readonly offer: Offer } | undefined {
    const entries = matchingEntries(this.#entries, this.#text);
    const chosen = entries.at(this.#menu.index);
    if (key === "enter") {
      if (this.#isJson) return parseTyped(this.#text, this.player);
      if (chosen?.offer) return { offer: chosen.offer };
      return chosen ? { player: this.player, command: chosen.command } : { problem: "No command matches." };
    }
    if (this.#menu.move(key, entries.length)) return undefined;
    this.#text = key === "tab" && chosen ? JSON.stringify(chosen.command) : edited(this.#text, key);
    if (typedBy(key) !== undefined || key === "backspace" || key === "tab") this.#menu.index = 0;
    return undefined;
  }

  draw({ width, height }: Size, isTyping: boolean, cards: readonly Card[]): Block {
    const entries = matchingEntries(this.#entries, this.#text);
    const field = isTyping ? drawField(": ", this.#text, width) : [run(": type to filter", DIM)];
    const top = [heading("Commands", width), ...(this.#prompt ? wrap([run(this.#prompt, BOLD)], width, 2) : []), field];
    const room = { width, height: height - top.length };
    if (this.#isJson)
      return [...top, ...wrap([run(this.#text)], width, room.height - 1), [run("Enter sends it.", DIM)]];
    if (entries.length === 0) return [...top, [run("  None. { begins JSON.", DIM)]];
    const chosen = entries.at(this.#menu.index);
    const card = chosen && !chosen.offer ? cards.find((card) => standsFor(card, chosen.command)) : undefined;
    return [...top, ...withCardNote((size) => this.#menu.draw(entries, size), cards, card, room)];
  }

  get #isJson(): boolean {
    return this.#text.trimStart().startsWith("{");
  }
}
