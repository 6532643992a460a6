import type { MatchInfo } from "@turnlog/client";
import type { Scene } from "@turnlog/engine";
import { Store } from "../store.ts";
import type { KeyHelp } from "../widgets/help.tsx";
import { cardsOf } from "./clicks.ts";
import { CommandDraft } from "./decision.ts";
import { KeyControls } from "./key-controls.ts";
import { isArrow, keyNameOf, signOf } from "./keys.ts";
import type { FollowedMatch } from "./live-match.ts";

/** All that the person at one seat can do, and what each key means. */
export class Player extends Store {
  readonly decision: CommandDraft;
  readonly controls: KeyControls | undefined;
  readonly mayUndo: boolean;

  constructor(
    readonly live: FollowedMatch,
    info: MatchInfo,
  ) {
    super();
    const isSeated = info.seat !== undefined;
    this.decision = new CommandDraft(live);
    this.controls = isSeated && info.hasControls ? new KeyControls(live, info) : undefined;
    this.mayUndo = isSeated && !info.isShared;
  }

  /** Keeps up with the match until the function that it returns is called. */
  follow(): () => void {
    const { live, decision, controls } = this;
    const catchUp = (): void => {
      decision.catchUp();
      controls?.catchUp();
    };
    const stops = [
      live.subscribe(catchUp),
      ...[decision, controls].map((part) => part?.subscribe(() => this.changed())),
    ];
    catchUp();
    return () => {
      for (const stop of stops) stop?.();
      controls?.stopClock();
    };
  }

  /** Whether every move is a card on the table, and the game's keys are not in use. Their buttons would only be in the way. */
  needsOnlyCards(scene: Scene | undefined): boolean {
    const { decision, controls } = this;
    const clickable = new Set(cardsOf(scene).flatMap((card) => decision.entriesFor(card)));
    return clickable.size > 0 && clickable.size === decision.entries.length && !controls?.state.hasSelection;
  }

  undo(): void {
    this.controls?.stopClock();
    this.controls?.clearSelection();
    void this.live.undo();
  }

  /** Does what a key does, and says whether the browser should leave it alone. */
  press(key: string): boolean {
    const { live, decision, controls } = this;
    const name = keyNameOf(key);
    if (key === "u" && this.mayUndo) this.undo();
    else if (key === "p" && controls?.clock) controls.toggleClock();
    else if (key === "Escape") this.#takeBack();
    else if (name !== undefined && live.isBehind) live.skipToPresent();
    else if (key === "Enter" && decision.form) decision.confirm();
    else if (name !== undefined && controls && live.isMyTurn && !decision.form) {
      controls.press(name);
      return isArrow(name) || controls.prompt?.actions.some((action) => action.key === name) === true;
    } else return false;
    return true;
  }

  /** The game's keys at this moment, then the page's. */
  keyHelp(): KeyHelp[] {
    const { controls, mayUndo } = this;
    const actions = controls?.prompt?.actions ?? [];
    const keysFor = (label: string): string =>
      actions.flatMap((action) => (action.label === label ? signOf(action.key) : [])).join(" ");
    const help: (KeyHelp | false | undefined)[] = [
      ...Array.from(new Set(actions.map(({ label }) => label)), (label): KeyHelp => [keysFor(label), label]),
      controls?.cursor && ["← ↑ → ↓", "move the cursor"],
      ["Tab", "go from button to button, and from card to card"],
      ["Esc", "take back what is picked"],
      [":", "all moves"],
      mayUndo && ["u", "undo"],
      controls?.clock && ["p", "start or stop the game's clock"],
    ];
    return help.filter((row) => !!row);
  }

  #takeBack(): void {
    this.live.complain(undefined);
    if (this.decision.canGoBack) this.decision.back();
    else this.controls?.clearSelection();
  }
}
