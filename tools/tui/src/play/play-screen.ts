import { InputError } from "@turnlog/base";
import { hasSecrets, type Prompt, type Viewer } from "@turnlog/engine";
import {
  choosableCards,
  isSpec,
  type MatchRecorder,
  type OpenedRecord,
  PlayController,
  type RecordedMatch,
  type SeatedGame,
} from "@turnlog/presenter";
import { openTimeline } from "@turnlog/record";
import { resumeRecord } from "@turnlog/record/node";
import { panBinding } from "../scene/camera.ts";
import { drawLine } from "../scene/line.ts";
import { scrollBinding } from "../scene/panels.ts";
import { withAside } from "../scene/panes.ts";
import type { Key, Screen, Shell } from "../terminal/screen.ts";
import { type Block, between, type Pane, type Size } from "../text/block.ts";
import { BOLD, run, wrap } from "../text/row.ts";
import { type Binding, dispatch, keyLines } from "../widgets/bindings.ts";
import { Foreground, help } from "../widgets/dialog.ts";
import { drawHeader, drawViewer } from "../widgets/header.ts";
import { BoardView } from "./board-view.ts";
import { actionBindings, cursorBindings } from "./controls-bindings.ts";
import { drawHandover } from "./handover.ts";
import { MenuPane } from "./menu-pane.ts";
import { drawStatus, shownEnding } from "./status.ts";

const MESSAGE_ROWS = 2;
const ONE_KEY_LINE_FROM = 130;
const MOST_TYPED_AHEAD = 64;

export interface PlayScreenOptions {
  /** Makes the viewer, for going over a match that has ended. */
  review(options: OpenedRecord & { readonly viewer: Viewer; readonly at: number }): Screen;
  /** Who watches if only bots play. */
  readonly spectator?: Viewer;
}

/** A match in play, in the viewer's layout. */
export class PlayScreen implements Screen {
  readonly #shell: Shell;
  readonly #options: PlayScreenOptions;
  readonly #lineup: SeatedGame;
  readonly #firstStep: number;
  readonly #controller: PlayController;
  readonly #board: BoardView;
  readonly #menu: MenuPane;
  readonly #foreground = new Foreground();
  /** Keys pressed while the bots think, kept for the person's turn. */
  #typedAhead: Key[] = [];
  #gameBindsQ = false;

  constructor(shell: Shell, recorded: RecordedMatch, options: PlayScreenOptions) {
    const { game, names, stepCount } = recorded.recorder.match;
    this.#shell = shell;
    this.#options = options;
    // A name that only says who played before a fork or a break gives way to who plays now.
    this.#lineup = {
      game,
      names: names.map((name, seat) => (isSpec(game, name) ? recorded.players.names[seat] : name)),
    };
    this.#firstStep = stepCount;
    const reopen = (): MatchRecorder => resumeRecord(openTimeline(game, recorded.recorder.file));
    this.#controller = new PlayController(
      { ...recorded, reopen },
      options.spectator ?? "all",
      shell,
      this.#foreground,
      (way) => this.#moved(way),
    );
    this.#board = new BoardView(this.#controller, shell.shaded);
    this.#menu = new MenuPane(this.#controller, this.#foreground, () => choosableCards(this.#board.scene()?.hands));
  }

  press(key: Key): void {
    if (this.#foreground.press(key)) return;
    const { table, pacer, hotSeat, controls } = this.#controller;
    // A key that hurries the bots along must not also dismiss what comes after them.
    const onlyHurries = pacer.isBehind && (table.ending !== undefined || hotSeat.awaited !== undefined);
    pacer.jumpTo(table.match.stepCount);
    if (this.#menu.isTyping) this.#menu.press(key);
    else if (dispatch(this.#ownBindings(), key) || onlyHurries) return;
    else if (table.isBusy) this.#typedAhead = [...this.#typedAhead, key].slice(0, MOST_TYPED_AHEAD);
    else if (dispatch([...this.#turnBindings(), scrollBinding(this.#board.sceneView.panelScroll)], key)) return;
    else if ((!controls || this.#menu.hasForm) && this.#controller.player !== undefined) this.#menu.press(key);
  }

  close(): void {
    this.#typedAhead = [];
    this.#controller.close();
  }

  draw(size: Size): Block {
    const { table, pacer, hotSeat, controls } = this.#controller;
    const { game } = table.match;
    const { width } = size;
    const awaited = pacer.isBehind ? undefined : hotSeat.awaited;
    const prompt = this.#controller.prompt();
    const scene = awaited === undefined ? this.#board.scene(prompt) : undefined;
    const seen = hasSecrets(game) && awaited === undefined ? drawViewer(game, hotSeat.viewer) : [];
    const top = [
      drawHeader(game.name, this.#lineup, [...seen, run(`step ${pacer.shown}`, BOLD)], width),
      drawLine(scene?.status ?? ""),
    ];
    const board: Pane = (room) => this.#board.draw(scene, shownEnding(this.#controller, this.#lineup), room);
    const hasMenu =
      this.#menu.isTyping || this.#menu.hasForm || (!controls && table.people.length > 0 && !table.ending);
    const body: Pane = (room) => {
      if (awaited !== undefined) return drawHandover(this.#lineup, awaited, room);
      return hasMenu ? withAside(board, (aside) => this.#menu.draw(aside), room) : board(room);
    };
    const ofTurn = this.#turnBindings();
    const own = this.#menu.isTyping ? [] : this.#ownBindings();
    const keys = keyLines(ofTurn, own, width, width < ONE_KEY_LINE_FROM ? 2 : 1);
    return this.#foreground.cover(between(top, body, [...this.#messages(prompt, width), ...keys], size), width);
  }

  /** Any notice, and under it the game's prompt or how things stand. */
  #messages(prompt: Prompt | undefined, width: number): Block {
    const { notice } = this.#foreground;
    const above = notice ? wrap(notice, width, MESSAGE_ROWS) : [];
    const room = MESSAGE_ROWS - above.length;
    const below = room > 0 ? wrap(drawStatus(this.#controller, this.#lineup, prompt), width, room) : [];
    return [[], ...above, ...below].slice(-MESSAGE_ROWS);
  }

  /** The keys of this moment in the game. */
  #turnBindings(): readonly Binding[] {
    const { table, pacer, hotSeat, controls, player } = this.#controller;
    const { awaited } = hotSeat;
    const enter = (label: string, act: () => void): Binding[] => [{ keys: ["enter"], label, help: label, act }];
    if (this.#menu.isTyping) return [...this.#menu.hints, { keys: ["escape"], label: "cancel", help: "cancel" }];
    if (pacer.isBehind) return [];
    if (table.ending) return enter("review the match", () => this.#review());
    if (awaited !== undefined) return enter("show", () => hotSeat.passTo(awaited));
    const prompt = this.#controller.prompt();
    if (!controls || !prompt || this.#menu.hasForm) return player === undefined ? [] : this.#menu.hints;
    return [
      ...actionBindings(prompt.actions, (action) => this.#controller.act(action)),
      ...cursorBindings(controls, this.#board.scene()?.grid),
      panBinding(this.#board.sceneView.camera),
    ];
  }

  /** The keys that are the same in every game. They work while the bots think, too. */
  #ownBindings(): Binding[] {
    const { table, gameClock, controls } = this.#controller;
    const prompt = this.#controller.prompt();
    if (prompt || table.ending) this.#gameBindsQ = prompt?.actions.some(({ key }) => key === "q") ?? false;
    const bindings: Binding[] = [];
    const bind = (key: Key, label: string | undefined, help: string, act: () => void): void => {
      bindings.push({ keys: [key], label, help, act });
    };
    const hasPeople = table.people.length > 0;
    if (gameClock && !table.ending) {
      const start = gameClock.clock.realTime ? "go on" : "autoplay";
      bind("p", gameClock.isRunning ? "pause" : start, "start or stop the clock", () => gameClock.toggle());
    }
    if (hasPeople) bind("u", "undo", "undo your last decision", () => this.#controller.undo());
    if (hasPeople && !table.ending)
      bind(":", controls ? "menu" : "filter", "pick or type any command", () => this.#menu.open());
    bind("?", "help", "this help", () =>
      this.#foreground.open(
        help([...this.#turnBindings(), scrollBinding(this.#board.sceneView.panelScroll), ...bindings]),
      ),
    );
    if (this.#menu.hasForm) bind("escape", "back", "take back a choice", () => this.#menu.back());
    else if (controls?.hasSelection) bind("escape", "back", "clear the selection", () => controls.clearSelection());
    else bind("escape", this.#gameBindsQ ? "quit" : undefined, "quit; the record is kept", () => this.#shell.leave());
    if (!this.#gameBindsQ) bind("q", "quit", "quit; the record is kept", () => this.#shell.leave());
    return bindings;
  }

  #moved(direction: -1 | 1): void {
    const { table, hotSeat } = this.#controller;
    if (direction === -1) this.#board.forget();
    if (direction === -1 || table.ending || hotSeat.awaited !== undefined) {
      this.#typedAhead = [];
      this.#menu.close();
    } else this.#menu.refresh();
    if (!table.isBusy) for (const key of this.#typedAhead.splice(0)) this.press(key);
  }

  #review(): void {
    const { table, hotSeat } = this.#controller;
    try {
      const timeline = openTimeline(table.match.game, this.#controller.file);
      const viewer = hasSecrets(timeline.game) ? hotSeat.viewer : "all";
      this.#shell.open(this.#options.review({ record: timeline.record, timeline, viewer, at: this.#firstStep }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#foreground.complain(error.message);
    }
  }
}
