import { sameJson } from "@turnlog/base";
import type { Action, Clock, Point } from "@turnlog/engine";
import { ARROWS, CursorState, isArrow } from "../play/cursor-state.ts";
import { GameClock } from "../play/game-clock.ts";
import type { PromptReply, Sender } from "./sender.ts";

/** In real time, so many beats may be on their way to the server at once. */
const MOST_UNANSWERED_BEATS = 3;

/** A game's own controls, worked from afar: the cursor and the selection are here, and prompts come from the server. */
export class KeyControls {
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
  #unansweredBeats = 0;
  #hasUsedKeys = false;
  #player: number | undefined;
  #revision: number | undefined;

  constructor(
    private readonly sender: Sender,
    clock: Clock | undefined,
  ) {
    this.clock = clock && new GameClock(clock, () => void this.#beat());
  }

  get cursor(): Point | undefined {
    return this.sender.turn?.cursor && (this.#hovered ?? this.state.place);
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
    const { player, turn, host } = this.sender;
    const { revision, outcome } = host.screen.snapshot.latest;
    if (player === this.#player && revision === this.#revision) return;
    if (player !== this.#player) {
      this.#hovered = undefined;
      this.state.clearSelection();
      this.state.place = turn?.cursor ?? this.state.place;
    }
    if (outcome) this.stopClock();
    [this.#player, this.#revision] = [player, revision];
    void this.#refresh();
  }

  press(key: string): void {
    this.#hasUsedKeys = true;
    if (this.clock?.clock.realTime && actionFor(this.prompt, key)?.command) {
      if (this.clock.isPaused) this.clock.toggle();
      this.clock.hold(key);
      this.#clockChanged();
    } else this.sender.inTurn(() => this.#press(key));
  }

  hover(place: Point | undefined): void {
    if (sameJson(place, this.#hovered)) return;
    this.#hovered = place;
    if (this.cursor) void this.#refresh();
  }

  /** A finger cannot hover. So where the prompt says what a cell would do, the first tap shows that and the second does it. */
  click(place: Point, isTouch: boolean): void {
    this.sender.inTurn(async () => {
      const isSecondTap = this.previewed !== undefined && sameJson(place, this.state.place);
      const prompt = await this.#pointAt(place);
      const action = prompt?.clickIsEnter && actionFor(prompt, "enter");
      if (!action) return;
      if (isTouch && !isSecondTap && action.command && prompt.describesCells) {
        this.previewed = action;
        this.sender.host.redraw();
      } else await this.#perform(action);
    });
  }

  clearSelection(): void {
    this.sender.inTurn(async () => {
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

  async #press(key: string): Promise<void> {
    const action = actionFor(await this.#pointAt(this.cursor ?? this.state.place), key);
    const grid = this.sender.turn?.scene?.grid;
    if (action) await this.#perform(action);
    else if (isArrow(key) && this.cursor && grid) {
      this.state.moveCursor(ARROWS[key], grid);
      void this.#refresh();
    }
  }

  #pointAt(place: Point): Promise<PromptReply | undefined> {
    this.#hovered = undefined;
    this.state.place = place;
    this.sender.complain(undefined);
    return this.#refresh();
  }

  async #perform(action: Action): Promise<void> {
    const isPlayed = action.command !== undefined && (await this.sender.play(action.command));
    this.state.perform(action, () => isPlayed);
    void this.#refresh();
  }

  /** Asks for the prompt. The server answers in order, so the last to come is the one that holds. */
  async #refresh(): Promise<PromptReply | undefined> {
    const { sender, state } = this;
    const { player, host } = sender;
    const input = { cursor: this.cursor ?? state.place, selection: state.selection };
    const isHovering = this.#hovered !== undefined && !sameJson(input.cursor, state.place);
    this.previewed = undefined;
    host.redraw();
    const prompt = player === undefined ? undefined : await sender.attempt(host.prompt({ player, ...input }));
    // The screen may have gone to another seat meanwhile.
    if (player !== sender.player) return undefined;
    this.prompt = prompt;
    if (!isHovering) this.buttons = actionsWithButtons(prompt?.actions ?? []);
    host.redraw();
    return prompt;
  }

  async #beat(): Promise<void> {
    const { sender, clock } = this;
    const most = clock?.clock.realTime ? MOST_UNANSWERED_BEATS : 1;
    const isAway = sender.host.isAway() || sender.host.inputs.state === "offline";
    if (!clock || sender.player === undefined || isAway || this.#unansweredBeats >= most) return;
    this.#unansweredBeats++;
    const command = actionFor(this.prompt, clock.takeKey())?.command;
    // Time does not stand still for a refused key.
    const isPlayed = (command && (await sender.play(command))) || (await sender.play(clock.clock.command));
    this.#unansweredBeats--;
    if (!isPlayed) this.stopClock();
  }

  #clockChanged(): void {
    this.sender.host.screen.isPaced = !this.clock?.isRunning;
    this.sender.host.redraw();
  }
}

function actionFor(prompt: PromptReply | undefined, key: string | undefined): Action | undefined {
  return prompt?.actions.find((action) => action.key === key);
}

/** The actions that get a button. Of several keys that do the same thing under one label, only the first does. */
function actionsWithButtons(actions: readonly Action[]): Action[] {
  const effectOf = ({ label, command, select, cursor }: Action): unknown => [label, command, select, cursor];
  return actions
    .filter(({ keyOnly }) => !keyOnly)
    .filter((action, index, all) => all.findIndex((other) => sameJson(effectOf(other), effectOf(action))) === index);
}
