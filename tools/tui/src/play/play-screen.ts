import { InputError, type Prompt, type Viewer } from "turnlog";
import { openTimeline } from "turnlog/record";
import { hasSecrets } from "#engine";
import type { Reel } from "../replay/viewpoint.ts";
import { panBinding } from "../scene/camera.ts";
import { drawLine } from "../scene/line.ts";
import { withAside } from "../scene/panes.ts";
import type { Key, Screen, Shell } from "../terminal/screen.ts";
import { type Block, between, type Pane, type Size } from "../text/block.ts";
import { BOLD, run, wrap } from "../text/row.ts";
import { type Binding, dispatch, keyLines } from "../widgets/bindings.ts";
import { Foreground, help } from "../widgets/dialog.ts";
import { type Cast, drawHeader, drawViewer } from "../widgets/header.ts";
import { BoardView } from "./board-view.ts";
import { drawCurtain } from "./curtain.ts";
import { MENU_KEYS, MenuPane } from "./menu-pane.ts";
import { actionBindings } from "./pad.ts";
import { isSpec } from "./players.ts";
import type { Sitting } from "./session.ts";
import { drawStanding, shownEnding } from "./standing.ts";
import { Turns } from "./turns.ts";

const MESSAGE_ROWS = 2;
const ONE_KEY_LINE_FROM = 130;
const MOST_TYPED_AHEAD = 64;

export interface PlayScreenOptions {
  /** Makes the viewer, for going over a match that has ended. */
  review(options: Reel & { readonly viewer: Viewer; readonly at: number }): Screen;
  /** Who watches if only bots play. */
  readonly spectator?: Viewer;
}

/** A match in play, in the viewer's layout. */
export class PlayScreen implements Screen {
  readonly #shell: Shell;
  readonly #options: PlayScreenOptions;
  readonly #cast: Cast;
  readonly #firstStep: number;
  readonly #turns: Turns;
  readonly #board: BoardView;
  readonly #menu: MenuPane;
  readonly #foreground = new Foreground();
  /** Keys pressed while the bots think, kept for the person's turn. */
  #typedAhead: Key[] = [];
  #gameBindsQ = false;

  constructor(shell: Shell, sitting: Sitting, options: PlayScreenOptions) {
    const { game, names, stepCount } = sitting.recorder.match;
    this.#shell = shell;
    this.#options = options;
    // A name that only says who played before a fork or a break gives way to who plays now.
    this.#cast = { game, names: names.map((name, seat) => (isSpec(game, name) ? sitting.players.names[seat] : name)) };
    this.#firstStep = stepCount;
    this.#turns = new Turns(sitting, options.spectator ?? "all", shell, this.#foreground, (way) => this.#moved(way));
    this.#board = new BoardView(this.#turns, shell.shaded);
    this.#menu = new MenuPane(this.#turns, this.#foreground);
  }

  press(key: Key): void {
    if (this.#foreground.press(key)) return;
    const { session, pacer, keyboard, pad } = this.#turns;
    // A key that hurries the bots along must not also dismiss what comes after them.
    const onlyHurries = pacer.isBehind && (session.ending !== undefined || keyboard.awaited !== undefined);
    pacer.jumpTo(session.match.stepCount);
    if (this.#menu.isTyping) this.#menu.press(key);
    else if (dispatch(this.#ownBindings(), key) || onlyHurries) return;
    else if (session.isBusy) this.#typedAhead = [...this.#typedAhead, key].slice(0, MOST_TYPED_AHEAD);
    else if (!dispatch(this.#turnBindings(), key) && !pad && this.#turns.player !== undefined) this.#menu.press(key);
  }

  close(): void {
    this.#typedAhead = [];
    this.#turns.close();
  }

  draw(size: Size): Block {
    const { session, pacer, keyboard, pad } = this.#turns;
    const { game } = session.match;
    const { width } = size;
    const awaited = pacer.isBehind ? undefined : keyboard.awaited;
    const prompt = this.#turns.prompt();
    const scene = awaited === undefined ? this.#board.scene(prompt) : undefined;
    const seen = hasSecrets(game) && awaited === undefined ? drawViewer(game, keyboard.viewer) : [];
    const top = [
      drawHeader(game.name, this.#cast, [...seen, run(`step ${pacer.shown}`, BOLD)], width),
      drawLine(scene?.status ?? ""),
    ];
    const board: Pane = (room) => this.#board.draw(scene, shownEnding(this.#turns, this.#cast), room);
    const hasMenu = this.#menu.isTyping || (!pad && session.people.length > 0 && !session.ending);
    const body: Pane = (room) => {
      if (awaited !== undefined) return drawCurtain(this.#cast, awaited, room);
      return hasMenu ? withAside(board, (aside) => this.#menu.draw(aside), room) : board(room);
    };
    const own = this.#menu.isTyping ? [] : this.#ownBindings();
    const keys = keyLines(this.#turnBindings(), own, width, width < ONE_KEY_LINE_FROM ? 2 : 1);
    return this.#foreground.cover(between(top, body, [...this.#messages(prompt, width), ...keys], size), width);
  }

  /** Any notice, and under it the game's prompt or how things stand. */
  #messages(prompt: Prompt | undefined, width: number): Block {
    const { notice } = this.#foreground;
    const above = notice ? wrap(notice, width, MESSAGE_ROWS) : [];
    const room = MESSAGE_ROWS - above.length;
    const below = room > 0 ? wrap(drawStanding(this.#turns, this.#cast, prompt), width, room) : [];
    return [[], ...above, ...below].slice(-MESSAGE_ROWS);
  }

  /** The keys of this moment in the game. */
  #turnBindings(): readonly Binding[] {
    const { session, pacer, keyboard, pad, player } = this.#turns;
    const { awaited } = keyboard;
    const enter = (label: string, act: () => void): Binding[] => [{ keys: ["enter"], label, help: label, act }];
    if (this.#menu.isTyping) return [...MENU_KEYS, { keys: ["escape"], label: "cancel", help: "cancel" }];
    if (pacer.isBehind) return [];
    if (session.ending) return enter("review the match", () => this.#review());
    if (awaited !== undefined) return enter("show", () => keyboard.passTo(awaited));
    const prompt = this.#turns.prompt();
    if (!pad || !prompt) return player === undefined ? [] : MENU_KEYS;
    return [
      ...actionBindings(prompt.actions, (action) => this.#turns.act(action)),
      ...pad.cursorBindings(this.#board.scene()?.grid),
      panBinding(this.#board.stage.camera),
    ];
  }

  /** The keys that are the same in every game. They work while the bots think, too. */
  #ownBindings(): Binding[] {
    const { session, metronome, pad } = this.#turns;
    const prompt = this.#turns.prompt();
    if (prompt || session.ending) this.#gameBindsQ = prompt?.actions.some(({ key }) => key === "q") ?? false;
    const bindings: Binding[] = [];
    const bind = (key: Key, label: string | undefined, help: string, act: () => void): void => {
      bindings.push({ keys: [key], label, help, act });
    };
    const hasPeople = session.people.length > 0;
    if (metronome && !session.ending) {
      const start = metronome.clock.realTime ? "go on" : "autoplay";
      bind("p", metronome.isRunning ? "pause" : start, "start or stop the clock", () => metronome.toggle());
    }
    if (hasPeople) bind("u", "undo", "undo your last decision", () => this.#turns.undo());
    if (hasPeople && !session.ending)
      bind(":", pad ? "menu" : "filter", "pick or type any command", () => this.#menu.open());
    bind("?", "help", "this help", () => this.#foreground.open(help([...this.#turnBindings(), ...bindings])));
    if (pad?.hasSelection) bind("escape", "back", "clear the selection", () => pad.clearSelection());
    else bind("escape", this.#gameBindsQ ? "quit" : undefined, "quit; the record is kept", () => this.#shell.leave());
    if (!this.#gameBindsQ) bind("q", "quit", "quit; the record is kept", () => this.#shell.leave());
    return bindings;
  }

  #moved(direction: -1 | 1): void {
    const { session, keyboard } = this.#turns;
    if (direction === -1) this.#board.forget();
    if (direction === -1 || session.ending || keyboard.awaited !== undefined) {
      this.#typedAhead = [];
      this.#menu.close();
    } else this.#menu.refresh();
    if (!session.isBusy) for (const key of this.#typedAhead.splice(0)) this.press(key);
  }

  #review(): void {
    const { session, keyboard } = this.#turns;
    try {
      const timeline = openTimeline(session.match.game, session.file);
      const viewer = hasSecrets(timeline.game) ? keyboard.viewer : "all";
      this.#shell.open(this.#options.review({ record: timeline.record, timeline, viewer, at: this.#firstStep }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#foreground.complain(error.message);
    }
  }
}
