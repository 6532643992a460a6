import type { Match, Tagged } from "turnlog";
import { describeCommand, isContainer, messageOf } from "#engine";
import { isTagged } from "#record";
import { typedBy } from "../terminal/keys.ts";
import type { Key } from "../terminal/screen.ts";
import { type Block, heading, type Size } from "../text/block.ts";
import { DIM, run, wrap } from "../text/row.ts";
import { drawField, edited } from "../widgets/dialog.ts";
import { Menu } from "../widgets/menu.ts";

/** A command for a seat, or why what was typed is none. */
export type Picked = { readonly player: number; readonly command: Tagged } | { readonly problem: string };

interface Entry {
  readonly label: string;
  readonly command: Tagged;
}

/** A seat's commands at one moment. Typing filters them, or spells out any command as JSON. */
export class CommandMenu {
  readonly #entries: readonly Entry[];
  readonly #menu = new Menu();
  #text = "";

  constructor(
    private readonly match: Match,
    private readonly player: number,
  ) {
    const view = match.view(player);
    const anytime = (match.game.anytime ?? []).map((type) => ({ type }));
    const commands = [...match.legal(player), ...anytime.filter((command) => !match.refusal(player, command))];
    this.#entries = commands.map((command) => ({ command, label: describeCommand(match.game, command, view) }));
  }

  /** The menu of the match as it is now, with what has been typed so far. */
  refreshed(): CommandMenu {
    const menu = new CommandMenu(this.match, this.player);
    menu.#text = this.#text;
    return menu;
  }

  /** Returns what Enter picks. */
  press(key: Key): Picked | undefined {
    const entries = this.#matching();
    const chosen = entries.at(this.#menu.index);
    if (key === "enter") {
      if (this.#isJson) return this.#parse();
      return chosen ? { player: this.player, command: chosen.command } : { problem: "No command matches." };
    }
    if (this.#menu.move(key, entries.length)) return undefined;
    this.#text = key === "tab" && chosen ? JSON.stringify(chosen.command) : edited(this.#text, key);
    if (typedBy(key) !== undefined || key === "backspace" || key === "tab") this.#menu.index = 0;
    return undefined;
  }

  draw({ width, height }: Size, isTyping: boolean): Block {
    const entries = this.#matching();
    const field = isTyping ? drawField(": ", this.#text, width) : [run(": type to filter", DIM)];
    const top = [heading("Commands", width), field];
    const room = { width, height: height - top.length };
    if (this.#isJson)
      return [...top, ...wrap([run(this.#text)], width, room.height - 1), [run("Enter sends it.", DIM)]];
    return [...top, ...(entries.length > 0 ? this.#menu.draw(entries, room) : [[run("  None. { begins JSON.", DIM)]])];
  }

  get #isJson(): boolean {
    return this.#text.trimStart().startsWith("{");
  }

  /** Those with every word typed, the ones that have the words side by side first. */
  #matching(): readonly Entry[] {
    const phrase = this.#text.toLowerCase().trim();
    const words = phrase.split(/\s+/);
    const matching = this.#entries.filter(({ label, command }) => {
      const text = `${label} ${command.type}`.toLowerCase();
      return words.every((word) => text.includes(word));
    });
    const rank = ({ label }: Entry): number => (label.toLowerCase().includes(phrase) ? 0 : 1);
    return matching.sort((left, right) => rank(left) - rank(right));
  }

  #parse(): Picked {
    let typed: unknown;
    try {
      typed = JSON.parse(this.#text);
    } catch (error) {
      return { problem: `That is not JSON: ${messageOf(error)}` };
    }
    if (isTagged(typed)) return { player: this.player, command: typed };
    if (isContainer(typed) && typeof typed.player === "number" && isTagged(typed.command)) {
      return { player: typed.player, command: typed.command };
    }
    return { problem: 'A command is an object with a "type".' };
  }
}
