import type { Card, Tagged } from "@turnlog/engine";
import { AnswerForm, type PlayController } from "@turnlog/presenter";
import { typedBy } from "../terminal/keys.ts";
import type { Key } from "../terminal/screen.ts";
import type { Block, Size } from "../text/block.ts";
import type { Binding } from "../widgets/bindings.ts";
import type { Foreground } from "../widgets/dialog.ts";
import { CommandMenu } from "./command-menu.ts";
import { FormView } from "./form-view.ts";

/** Only hints: the menu reads its keys itself. */
const MENU_KEYS: readonly Binding[] = [
  { keys: ["up", "down"], label: "choose", help: "choose a command" },
  { keys: ["enter"], label: "play", help: "play it" },
  { keys: ["tab"], label: "edit as JSON", help: "edit it as JSON" },
];

/** Keeps the menu of commands, or the form of one, up with the match, and sends what is picked from it. */
export class MenuPane {
  /** Whether every key goes to the menu's field. */
  isTyping = false;
  #menu: CommandMenu | undefined;
  #form: FormView | undefined;

  constructor(
    private readonly controller: PlayController,
    private readonly foreground: Foreground,
    /** The scene's cards that stand for commands. */
    private readonly cards: () => readonly Card[],
  ) {}

  /** Whether a form has the keys. */
  get hasForm(): boolean {
    return this.#form !== undefined && !this.isTyping;
  }

  get hints(): readonly Binding[] {
    this.#current();
    return (this.hasForm && this.#form?.hints) || MENU_KEYS;
  }

  open(): void {
    const { hotSeat, gameClock } = this.controller;
    gameClock?.stop();
    this.isTyping = hotSeat.person !== undefined && hotSeat.awaited === undefined;
  }

  close(): void {
    this.isTyping = false;
    this.#menu = undefined;
    this.#form = undefined;
  }

  /** To be called when the match has gone on. */
  refresh(): void {
    this.#menu = this.isTyping ? this.#menu?.refreshed() : undefined;
    this.#form = undefined;
  }

  /** Takes back the last thing done in the form, or leaves it. */
  back(): void {
    if (!this.#form?.back()) this.close();
  }

  press(key: Key): void {
    const menu = this.#current();
    const { person } = this.controller.hotSeat;
    if (!menu || person === undefined) return;
    if (key === "escape") this.close();
    if (key === "escape" || (key === "space" && !this.isTyping && !this.hasForm)) return;
    if (!this.hasForm) this.isTyping ||= key === "tab" || typedBy(key) !== undefined;
    const picked = this.hasForm ? this.#form?.press(key) : menu.press(key);
    if (!picked) return;
    if ("problem" in picked) this.foreground.complain(picked.problem);
    else if ("offer" in picked) {
      this.isTyping = false;
      this.#form = new FormView(new AnswerForm(picked.offer), this.cards());
    } else this.#send({ player: person, ...picked });
  }

  draw(size: Size): Block {
    const menu = this.isTyping || this.controller.player !== undefined ? this.#current() : undefined;
    if (!menu) return [];
    return (this.hasForm && this.#form?.draw(size)) || menu.draw(size, this.isTyping, this.cards());
  }

  #send({ player, command }: { player: number; command: Tagged }): void {
    const { controller } = this;
    if (!controller.table.people.includes(player)) this.foreground.complain(`Seat ${player} is not a person's.`);
    else if (controller.send(player, command)) {
      controller.controls?.clearSelection();
      this.close();
    }
  }

  #current(): CommandMenu | undefined {
    const { table, hotSeat, controls } = this.controller;
    if (this.#menu || hotSeat.person === undefined) return this.#menu;
    this.#menu = new CommandMenu(table.match, hotSeat.person);
    const offer = controls ? undefined : this.#menu.onlyForm;
    this.#form = offer && new FormView(new AnswerForm(offer), this.cards());
    return this.#menu;
  }
}
