import { InputError, type Prompt, type Scene, type Viewer } from "turnlog";
import { openTimeline, type Timeline } from "turnlog/record";
import { hasSecrets, lensOf, narrate, sceneOf, seatLabel } from "#engine";
import { StateTree } from "../debug/state-tree.ts";
import type { Reel } from "../replay/viewpoint.ts";
import { panBinding } from "../scene/camera.ts";
import { drawLine } from "../scene/line.ts";
import { withAside, withLog } from "../scene/panes.ts";
import { Stage } from "../scene/stage.ts";
import { typedBy } from "../terminal/keys.ts";
import type { Key, Screen, Shell } from "../terminal/screen.ts";
import { type Block, between, type Pane, type Size } from "../text/block.ts";
import { BOLD, DIM, type Row, run, wrap } from "../text/row.ts";
import { type Binding, dispatch, keyLines } from "../widgets/bindings.ts";
import { Foreground, help } from "../widgets/dialog.ts";
import { type Cast, describeEnding, drawHeader, drawViewer } from "../widgets/header.ts";
import { Log } from "../widgets/log.ts";
import { CommandMenu } from "./command-menu.ts";
import { drawCurtain } from "./curtain.ts";
import { actionBindings } from "./pad.ts";
import { isSpec } from "./players.ts";
import type { Sitting } from "./session.ts";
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
  readonly #foreground = new Foreground();
  readonly #stage = new Stage();
  readonly #tree = new StateTree();
  readonly #logs = new Map<Viewer, Log>();
  /** Keys pressed while the bots think, kept for the person's turn. */
  #typedAhead: Key[] = [];
  #menu: CommandMenu | undefined;
  /** Whether every key goes to the menu's field. */
  #isTyping = false;
  #gameBindsQ = false;

  constructor(shell: Shell, sitting: Sitting, options: PlayScreenOptions) {
    const { game, stepCount } = sitting.recorder.match;
    this.#shell = shell;
    this.#options = options;
    this.#cast = { game, names: namesAt(sitting) };
    this.#firstStep = stepCount;
    const moved = (direction: -1 | 1): void => this.#moved(direction);
    this.#turns = new Turns(sitting, options.spectator ?? "all", shell, this.#foreground, moved);
  }

  press(key: Key): void {
    if (this.#foreground.press(key)) return;
    const { session, pacer, keyboard, pad } = this.#turns;
    const wasBehind = pacer.isBehind;
    pacer.jumpTo(session.match.stepCount);
    const { awaited } = keyboard;
    if (this.#isTyping) this.#pressInMenu(key);
    else if (dispatch(this.#ownBindings(), key)) return;
    else if (session.isBusy) this.#typedAhead = [...this.#typedAhead, key].slice(0, MOST_TYPED_AHEAD);
    else if (wasBehind && (session.ending || awaited !== undefined)) return;
    else if (dispatch([...this.#turnBindings(), panBinding(this.#stage.camera)], key)) return;
    else if (!pad && this.#turns.player !== undefined) {
      this.#isTyping = key === "tab" || (key !== "space" && typedBy(key) !== undefined);
      if (key !== "space") this.#pressInMenu(key);
    }
  }

  close(): void {
    this.#typedAhead = [];
    this.#turns.close();
  }

  draw(size: Size): Block {
    const { session, pacer, keyboard } = this.#turns;
    const { game } = session.match;
    const { width } = size;
    const awaited = pacer.isBehind ? undefined : keyboard.awaited;
    const prompt = this.#turns.prompt();
    const scene = awaited === undefined ? this.#scene(prompt) : undefined;
    const seen = hasSecrets(game) && awaited === undefined ? drawViewer(game, keyboard.viewer) : [];
    const top = [
      drawHeader(game.name, this.#cast, [...seen, run(`step ${pacer.shown}`, BOLD)], width),
      drawLine(scene?.status ?? ""),
    ];
    const body: Pane = (room) =>
      awaited === undefined ? this.#body(scene, room) : drawCurtain(this.#cast, awaited, room);
    const own = this.#isTyping ? [] : this.#ownBindings();
    const bottom = [
      ...this.#messages(prompt, width),
      ...keyLines(this.#turnBindings(), own, width, width < ONE_KEY_LINE_FROM ? 2 : 1),
    ];
    return this.#foreground.cover(between(top, body, bottom, size), width);
  }

  #scene(prompt?: Prompt): Scene | undefined {
    const { session, pacer, keyboard } = this.#turns;
    const { past, match } = session;
    const events = pacer.shown === 0 ? [] : past.step(pacer.shown).events;
    const scene = sceneOf(match.game, past.stateAt(pacer.shown), keyboard.viewer, events);
    if (!scene?.grid || !prompt?.marks) return scene;
    // While something is selected, the last step's marks would be taken for its own.
    const earlier = (scene.grid.marks ?? []).filter(({ kind }) => kind === "danger" || !this.#turns.pad?.hasSelection);
    return { ...scene, grid: { ...scene.grid, marks: [...earlier, ...prompt.marks] } };
  }

  #body(scene: Scene | undefined, size: Size): Block {
    const { session, pacer, keyboard, pad, player, metronome } = this.#turns;
    const { past, match } = session;
    const step = pacer.shown;
    const place = { step, length: step, ending: this.#ending(), terse: metronome?.clock.realTime };
    const log: Pane = (room) => this.#log().draw(place, room);
    const tree: Pane = (room) => {
      const { state } = lensOf(match.game, keyboard.viewer);
      const states = { before: state(past.stateAt(Math.max(0, step - 1))), after: state(past.stateAt(step)) };
      return this.#tree.draw(states, room, false);
    };
    const marking = { shaded: this.#shell.shaded, cursor: player === undefined ? undefined : pad?.cursor };
    const main: Pane = (room) => (scene ? this.#stage.draw(scene, log, room, marking) : withLog(tree, log, room));
    if (!this.#isTyping && (pad || session.people.length === 0)) return main(size);
    const menu = this.#isTyping || player !== undefined ? this.#commandMenu() : undefined;
    return withAside(main, (room) => menu?.draw(room, this.#isTyping) ?? [], size);
  }

  #log(): Log {
    const { session, keyboard } = this.#turns;
    const { viewer } = keyboard;
    const { game } = session.match;
    const log =
      this.#logs.get(viewer) ??
      new Log(game, (step) => narrate(game, session.past.stateAt(step - 1), session.past.step(step), viewer));
    this.#logs.set(viewer, log);
    return log;
  }

  #ending(): string | undefined {
    const { session, pacer, keyboard } = this.#turns;
    return session.ending && !pacer.isBehind ? describeEnding(this.#cast, session.ending, keyboard.viewer) : undefined;
  }

  /** Any notice, and under it the game's prompt or how things stand. */
  #messages(prompt: Prompt | undefined, width: number): Block {
    const { notice } = this.#foreground;
    const above = notice ? wrap(notice, width, MESSAGE_ROWS) : [];
    const room = MESSAGE_ROWS - above.length;
    return [[], ...above, ...(room > 0 ? wrap(this.#standing(prompt), width, room) : [])].slice(-MESSAGE_ROWS);
  }

  #standing(prompt: Prompt | undefined): Row {
    const { session, pacer, metronome, player } = this.#turns;
    const who = (seat: number | undefined): string => seatLabel(this.#cast.game, this.#cast.names, seat ?? 0);
    const ending = this.#ending();
    if (ending !== undefined) return [run(`Game over. ${ending}`, { color: "yellow", bold: true })];
    if (pacer.isBehind) return [run(`${who(session.past.step(pacer.shown + 1).player)} plays…`, DIM)];
    if (session.isBusy)
      return [run(`${who(session.match.active.find((seat) => !session.people.includes(seat)))} is thinking…`, DIM)];
    if (metronome?.clock.realTime && !metronome.isRunning) {
      return [run(metronome.isPaused ? "Paused. Press p to go on." : "Press one of the game's keys to start.", BOLD)];
    }
    if (prompt?.text) return drawLine(prompt.text);
    return player === undefined || metronome?.isRunning ? [] : [run(`${who(player)}, it is your turn.`)];
  }

  /** The keys of this moment in the game. */
  #turnBindings(): Binding[] {
    const { session, pacer, keyboard, pad, player } = this.#turns;
    const { awaited } = keyboard;
    const enter = (label: string, act: () => void): Binding[] => [{ keys: ["enter"], label, help: label, act }];
    if (this.#isTyping) return [...MENU_KEYS, { keys: ["escape"], label: "cancel", help: "cancel" }];
    if (pacer.isBehind) return [];
    if (session.ending) return enter("review the match", () => this.#review());
    if (awaited !== undefined) return enter("show", () => keyboard.passTo(awaited));
    if (!pad) return player === undefined ? [] : MENU_KEYS;
    const prompt = this.#turns.prompt();
    if (!prompt) return [];
    return [
      ...actionBindings(prompt.actions, (action) => this.#turns.act(action)),
      ...pad.cursorBindings(this.#scene()?.grid),
    ];
  }

  /** The keys that are the same in every game. They work while the bots think, too. */
  #ownBindings(): Binding[] {
    const { session, metronome, pad } = this.#turns;
    const prompt = this.#turns.prompt();
    if (prompt || session.ending) this.#gameBindsQ = prompt?.actions.some(({ key }) => key === "q") ?? false;
    const leave = (): void => this.#shell.leave();
    const showHelp = (): void =>
      this.#foreground.open(help([...this.#turnBindings(), ...this.#ownBindings(), panBinding(this.#stage.camera)]));
    const clockLabel = metronome?.isRunning ? "pause" : metronome?.clock.realTime ? "go on" : "autoplay";
    const bindings: (Binding | false | undefined)[] = [
      metronome &&
        !session.ending && {
          keys: ["p"],
          label: clockLabel,
          help: "start or stop the clock",
          act: () => metronome.toggle(),
        },
      session.people.length > 0 && {
        keys: ["u"],
        label: "undo",
        help: "undo your last decision",
        act: () => this.#turns.undo(),
      },
      session.people.length > 0 &&
        !session.ending && {
          keys: [":"],
          label: pad ? "menu" : "filter",
          help: "pick or type any command",
          act: () => this.#openMenu(),
        },
      { keys: ["?"], label: "help", help: "this help", act: showHelp },
      pad?.hasSelection
        ? { keys: ["escape"], label: "back", help: "clear the selection", act: () => pad.clearSelection() }
        : {
            keys: ["escape"],
            label: this.#gameBindsQ ? "quit" : undefined,
            help: "quit; the record is kept",
            act: leave,
          },
      !this.#gameBindsQ && { keys: ["q"], label: "quit", help: "quit; the record is kept", act: leave },
    ];
    return bindings.filter((binding) => typeof binding === "object");
  }

  #commandMenu(): CommandMenu | undefined {
    const { session, keyboard } = this.#turns;
    if (keyboard.person !== undefined) this.#menu ??= new CommandMenu(session.match, keyboard.person);
    return this.#menu;
  }

  #openMenu(): void {
    const { keyboard, metronome } = this.#turns;
    metronome?.stop();
    this.#isTyping = keyboard.person !== undefined && keyboard.awaited === undefined;
  }

  #pressInMenu(key: Key): void {
    if (key === "escape") {
      this.#closeMenu();
      return;
    }
    const pick = this.#commandMenu()?.press(key);
    if (!pick) return;
    if ("problem" in pick) this.#foreground.complain(pick.problem);
    else if (!this.#turns.session.people.includes(pick.player))
      this.#foreground.complain(`Seat ${pick.player} is not a person's.`);
    else if (this.#turns.send(pick.player, pick.command)) {
      this.#turns.pad?.clearSelection();
      this.#closeMenu();
    }
  }

  #closeMenu(): void {
    this.#isTyping = false;
    this.#menu = undefined;
  }

  #moved(direction: -1 | 1): void {
    const { session, keyboard } = this.#turns;
    if (direction === -1) this.#logs.clear();
    if (direction === -1 || session.ending || keyboard.awaited !== undefined) {
      this.#typedAhead = [];
      this.#closeMenu();
    } else this.#menu = this.#isTyping ? this.#menu?.refreshed() : undefined;
    if (!session.isBusy) for (const key of this.#typedAhead.splice(0)) this.press(key);
  }

  #review(): void {
    const { session, keyboard } = this.#turns;
    let timeline: Timeline;
    try {
      timeline = openTimeline(session.match.game, session.file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#foreground.complain(error.message);
      return;
    }
    const viewer = hasSecrets(timeline.game) ? keyboard.viewer : "all";
    this.#shell.open(this.#options.review({ record: timeline.record, timeline, viewer, at: this.#firstStep }));
  }
}

/** The record's names, unless they only say who played before a fork or a break. */
function namesAt({ recorder: { match }, players }: Sitting): readonly string[] {
  return match.names.map((name, seat) => (isSpec(match.game, name) ? players.names[seat] : name));
}

/** Only hints: the menu reads its keys itself. */
const MENU_KEYS: Binding[] = [
  { keys: ["up", "down"], label: "choose", help: "choose a command" },
  { keys: ["enter"], label: "play", help: "play it" },
  { keys: ["tab"], label: "edit as JSON", help: "edit it as JSON" },
];
