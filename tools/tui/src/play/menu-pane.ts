import type { PlayController } from "#presenter";
import { typedBy } from "../terminal/keys.ts";
import type { Key } from "../terminal/screen.ts";
import type { Block, Size } from "../text/block.ts";
import type { Binding } from "../widgets/bindings.ts";
import type { Foreground } from "../widgets/dialog.ts";
import { CommandMenu } from "./command-menu.ts";

/** Only hints: the menu reads its keys itself. */
export const MENU_KEYS: readonly Binding[] = [
  { keys: ["up", "down"], label: "choose", help: "choose a command" },
  { keys: ["enter"], label: "play", help: "play it" },
  { keys: ["tab"], label: "edit as JSON", help: "edit it as JSON" },
];

/** Keeps the menu of commands up with the match, and sends what is picked from it. */
export class MenuPane {
  /** Whether every key goes to the menu's field. */
  isTyping = false;
  #menu: CommandMenu | undefined;

  constructor(
    private readonly controller: PlayController,
    private readonly foreground: Foreground,
  ) {}

  open(): void {
    const { hotSeat, gameClock } = this.controller;
    gameClock?.stop();
    this.isTyping = hotSeat.person !== undefined && hotSeat.awaited === undefined;
  }

  close(): void {
    this.isTyping = false;
    this.#menu = undefined;
  }

  /** To be called when the match has gone on. */
  refresh(): void {
    this.#menu = this.isTyping ? this.#menu?.refreshed() : undefined;
  }

  press(key: Key): void {
    const { controller, foreground } = this;
    if (key === "escape") this.close();
    if (key === "escape" || (key === "space" && !this.isTyping)) return;
    this.isTyping ||= key === "tab" || typedBy(key) !== undefined;
    const picked = this.#current()?.press(key);
    if (!picked) return;
    if ("problem" in picked) foreground.complain(picked.problem);
    else if (!controller.session.people.includes(picked.player))
      foreground.complain(`Seat ${picked.player} is not a person's.`);
    else if (controller.send(picked.player, picked.command)) {
      controller.controls?.clearSelection();
      this.close();
    }
  }

  draw(size: Size): Block {
    const menu = this.isTyping || this.controller.player !== undefined ? this.#current() : undefined;
    return menu?.draw(size, this.isTyping) ?? [];
  }

  #current(): CommandMenu | undefined {
    const { session, hotSeat } = this.controller;
    if (hotSeat.person !== undefined) this.#menu ??= new CommandMenu(session.match, hotSeat.person);
    return this.#menu;
  }
}
