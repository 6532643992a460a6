import { sameJson } from "@turnlog/base";
import type { MatchInfo } from "@turnlog/client";
import type { Action, Point } from "@turnlog/engine";
import { ARROWS, CursorState, GameClock } from "@turnlog/presenter";
import type { PromptReply } from "../../protocol.ts";
import { setPace } from "../scene/motion.ts";
import { server } from "../server.ts";
import { Store } from "../store.ts";
import { actionsWithButtons, isArrow } from "./keys.ts";
import type { FollowedMatch } from "./live-match.ts";

/** In real time, so many beats may be on their way to the server at once. */
const MOST_UNANSWERED_BEATS = 3;

/** A game's own controls, worked from the browser: the cursor and the selection are here, and prompts come from the server. */
export class KeyControls extends Store {
  readonly state = new CursorState();
  readonly clock: GameClock | undefined;
  /** What the keys do with the cursor where it is drawn. */
  prompt: PromptReply | undefined;
  /** Those of the prompt for the cursor's own place, so that the buttons stay put while the mouse crosses the board. */
  buttons: readonly Action[] = [];
  /** What a second tap on the cursor's cell would do, after a first that has only shown it. */
  previewed: Action | undefined;
  /** The cell under the mouse. It stands in for the cursor until the mouse leaves the board. */
  #hovered: Point | undefined;
  /** Inputs wait for each other, since each depends on the prompt that the last one left. */
  #inputs: Promise<unknown> = Promise.resolve();
  #unansweredBeats = 0;
  #hasUsedKeys = false;
  #wasMyTurn = false;
  #revision: number | undefined;

  constructor(
    private readonly live: FollowedMatch,
    { clock }: MatchInfo,
  ) {
    super();
    this.clock = clock && new GameClock(clock, () => void this.#beat());
  }

  get cursor(): Point | undefined {
    return this.live.latest?.screen.cursor && (this.#hovered ?? this.state.place);
  }

  /** To someone who only taps the board, a cursor that no button acts on would mean nothing. */
  get showsCursor(): boolean {
    return (
      this.#hasUsedKeys ||
      this.#hovered !== undefined ||
      (this.buttons.length > 0 && this.prompt?.describesCells === true)
    );
  }

  /** To be called whenever the match has changed. */
  catchUp(): void {
    const { isMyTurn, latest } = this.live;
    if (isMyTurn === this.#wasMyTurn && latest?.revision === this.#revision) return;
    if (isMyTurn && !this.#wasMyTurn) {
      this.#hovered = undefined;
      this.state.clearSelection();
      this.state.place = latest?.screen.cursor ?? this.state.place;
    }
    if (latest?.screen.result) this.stopClock();
    [this.#wasMyTurn, this.#revision] = [isMyTurn, latest?.revision];
    void this.#refresh();
  }

  press(key: string): void {
    this.#hasUsedKeys = true;
    if (this.clock?.clock.realTime && actionFor(this.prompt, key)?.command) {
      if (this.clock.isPaused) this.clock.toggle();
      this.clock.hold(key);
      this.#clockChanged();
    } else this.#inOrder(() => this.#press(key));
  }

  hover(place: Point | undefined): void {
    if (sameJson(place, this.#hovered)) return;
    this.#hovered = place;
    if (this.cursor) void this.#refresh();
  }

  /** A finger cannot hover. So where the prompt says what a cell would do, the first tap shows that and the second does it. */
  click(place: Point, isTouch: boolean): void {
    this.#inOrder(async () => {
      const isSecondTap = this.previewed !== undefined && sameJson(place, this.state.place);
      const prompt = await this.#pointAt(place);
      const action = prompt?.clickIsEnter && actionFor(prompt, "enter");
      if (!action) return;
      if (isTouch && !isSecondTap && action.command && prompt.describesCells) {
        this.previewed = action;
        this.changed();
      } else await this.#perform(action);
    });
  }

  clearSelection(): void {
    this.#inOrder(async () => {
      this.state.clearSelection();
      await this.#refresh();
    });
  }

  toggleClock(): void {
    this.clock?.toggle();
    this.#clockChanged();
  }

  stopClock(): void {
    this.clock?.stop();
    this.#clockChanged();
  }

  #inOrder(input: () => Promise<void>): void {
    this.#inputs = this.#inputs.then(() => (this.live.isMyTurn ? input() : undefined));
  }

  async #press(key: string): Promise<void> {
    const action = actionFor(await this.#pointAt(this.cursor ?? this.state.place), key);
    const grid = this.live.latest?.screen.scene?.grid;
    if (action) await this.#perform(action);
    else if (isArrow(key) && this.cursor && grid) {
      this.state.moveCursor(ARROWS[key], grid);
      void this.#refresh();
    }
  }

  #pointAt(place: Point): Promise<PromptReply | undefined> {
    this.#hovered = undefined;
    this.state.place = place;
    this.live.complain(undefined);
    return this.#refresh();
  }

  async #perform(action: Action): Promise<void> {
    const isPlayed = action.command !== undefined && (await this.live.play(action.command));
    this.state.perform(action, () => isPlayed);
    void this.#refresh();
  }

  /** Asks for the prompt. The server answers in order, so the last to come is the one that holds. */
  async #refresh(): Promise<PromptReply | undefined> {
    const { live, state } = this;
    this.previewed = undefined;
    const params = { ...live.seated, cursor: this.cursor ?? state.place, selection: state.selection };
    const isHovering = this.#hovered !== undefined && !sameJson(params.cursor, state.place);
    this.changed();
    const prompt = live.isMyTurn ? await live.attempt(server.call("prompt", params)) : undefined;
    this.prompt = live.isMyTurn ? prompt : undefined;
    if (!isHovering) this.buttons = actionsWithButtons(this.prompt?.actions ?? []);
    this.changed();
    return this.prompt;
  }

  async #beat(): Promise<void> {
    const { live, clock } = this;
    const most = clock?.clock.realTime ? MOST_UNANSWERED_BEATS : 1;
    const isAway = document.hidden || document.querySelector("dialog[open]") !== null || server.isLost;
    if (!clock || !live.isMyTurn || isAway || this.#unansweredBeats >= most) return;
    this.#unansweredBeats++;
    const command = actionFor(this.prompt, clock.takeKey())?.command;
    // Time does not stand still for a refused key.
    const isPlayed = (command && (await live.play(command))) || (await live.play(clock.clock.command));
    this.#unansweredBeats--;
    if (!isPlayed) this.stopClock();
  }

  #clockChanged(): void {
    this.live.isHurried = this.clock?.isRunning === true;
    setPace(this.live.isHurried ? this.clock?.clock.ms : undefined);
    this.changed();
  }
}

function actionFor(prompt: PromptReply | undefined, key: string | undefined): Action | undefined {
  return prompt?.actions.find((action) => action.key === key);
}
