import type { Viewer } from "turnlog";
import { messageOf } from "#engine";
import { Debugger } from "../debug/debugger.ts";
import { askToFork } from "../debug/fork.ts";
import { type Bench, withTimeline } from "../debug/tool.ts";
import { PlayScreen } from "../play/play-screen.ts";
import type { Sitting } from "../play/session.ts";
import { panBinding } from "../scene/camera.ts";
import { drawLine } from "../scene/line.ts";
import { withAside, withLog } from "../scene/panes.ts";
import { Stage } from "../scene/stage.ts";
import type { Key, Screen, Shell } from "../terminal/screen.ts";
import { type Block, between, type Pane, type Size } from "../text/block.ts";
import { BOLD, DIM, type Row, run, spread, widthOf, wrap } from "../text/row.ts";
import { type Binding, dispatch, keyLines } from "../widgets/bindings.ts";
import { Foreground, help } from "../widgets/dialog.ts";
import { type Cast, describeEnding, drawHeader, drawViewer } from "../widgets/header.ts";
import { Log } from "../widgets/log.ts";
import { Autoplay } from "./autoplay.ts";
import { navigationBindings } from "./navigation.ts";
import { drawTimeline } from "./timeline-bar.ts";
import { type Reel, Viewpoint } from "./viewpoint.ts";

const MESSAGE_ROWS = 4;
const TREE_BESIDE_LOG_FROM = 120;

/** What to open the viewer on. */
export interface ViewerOptions extends Reel {
  readonly at?: number;
  readonly viewer?: Viewer;
  readonly warnings?: readonly string[];
  /** The record each time that it changes, while another process writes it. */
  readonly updates?: AsyncIterable<Reel & { readonly isFresh: boolean }>;
  /** Told of each record that a fork begins. */
  readonly onFork?: (file: string) => void;
}

/** The viewer: a record's scene and log at any step, and the debugger's tools around them. */
export class ReplayScreen implements Screen {
  readonly #options: ViewerOptions;
  readonly #bench: Bench;
  readonly #debugger: Debugger;
  readonly #stage = new Stage();
  readonly #autoplay = new Autoplay((steps) => this.#playOn(steps));
  #log: Log;
  #isFollowing = false;

  constructor(shell: Shell, options: ViewerOptions) {
    const viewpoint = new Viewpoint(options, options.viewer ?? "all");
    viewpoint.seek(options.at ?? (options.updates ? viewpoint.length : 0));
    this.#options = options;
    this.#bench = { viewpoint, shell, foreground: new Foreground() };
    this.#debugger = new Debugger(this.#bench);
    this.#log = this.#newLog();
    if (options.warnings?.length) this.#bench.foreground.tell(options.warnings.join(" "));
    if (options.updates) void this.#follow(options.updates);
  }

  press(key: Key): void {
    if (!this.#bench.foreground.press(key)) dispatch([...this.#bindings(), ...this.#lastBindings()], key);
  }

  close(): void {
    this.#isFollowing = false;
    this.#autoplay.stop();
    this.#debugger.close();
  }

  draw(size: Size): Block {
    const { viewpoint, foreground, shell } = this.#bench;
    const { step, event, length, reel, viewer } = viewpoint;
    const { width } = size;
    const scene = viewpoint.scene();
    const ending = reel.record.ending && describeEnding(this.#cast, reel.record.ending, viewer);
    const log: Pane = (room) => this.#log.draw({ step, event, length, ending, looksAhead: viewer === "all" }, room);
    const tree: Pane = (room) => this.#debugger.drawTree(room);
    const body: Pane = (room) => {
      if (!scene) return reel.timeline ? withLog(tree, log, room) : log(room);
      const isTreeOpen = this.#debugger.isInspecting;
      const wideLog: Pane = (part) =>
        isTreeOpen || part.width < TREE_BESIDE_LOG_FROM ? log(part) : withAside(log, tree, part);
      const stage: Pane = (rest) => this.#stage.draw(scene, wideLog, rest, { shaded: shell.shaded });
      return isTreeOpen ? withAside(stage, tree, room) : stage(room);
    };
    const status = reel.timeline ? (scene?.status ?? "") : "The game is not at hand. Name its file with --game PATH.";
    const speed = run(`${this.#autoplay.isOn ? "▸" : "‖"} ${this.#autoplay.speed}/s `, { dim: !this.#autoplay.isOn });
    const top = [drawHeader(reel.record.header.game, this.#cast, this.#place(), width), drawLine(status)];
    const bottom = [
      ...this.#debugger.watches.draw(width),
      ...this.#messages(width),
      [speed, ...drawTimeline(step, length, this.#debugger.flags(), width - speed.width)],
      ...keyLines(this.#bindings(), this.#lastBindings(), width),
    ];
    return foreground.cover(between(top, body, bottom, size), width);
  }

  get #cast(): Cast {
    const { record, timeline } = this.#bench.viewpoint.reel;
    return { game: timeline?.game, names: record.header.names };
  }

  #newLog(): Log {
    return new Log(this.#cast.game, (step) => this.#bench.viewpoint.narrate(step));
  }

  #place(): Row {
    const { viewpoint } = this.#bench;
    const { step, event, length, viewer, reel } = viewpoint;
    const seen = event === undefined ? [] : viewpoint.seenEvents();
    const past = seen.filter(({ index }) => event !== undefined && index <= event);
    return [
      run(this.#isFollowing && !reel.record.ending ? "following  " : "", { color: "green" }),
      ...drawViewer(this.#cast.game, viewer),
      run(event === undefined ? "" : `event ${past.length}/${seen.length}  `),
      run(`step ${step}/${length}`, BOLD),
    ];
  }

  /** A notice, or else the event in hand as it is stored, or else what differs at this step. */
  #messages(width: number): Block {
    const { viewpoint, foreground } = this.#bench;
    const inHand = viewpoint.seenEvents().find(({ index }) => index === viewpoint.event);
    const stored = inHand && [run(JSON.stringify(inHand.event), DIM)];
    const message = foreground.notice ?? stored ?? this.#debugger.differences.message() ?? [];
    const status = this.#debugger.status();
    if (widthOf(message) + widthOf(status) < width) return [spread(message, status, width)];
    return wrap(message.length > 0 ? message : status, width, message === stored ? 1 : MESSAGE_ROWS);
  }

  #bindings(): Binding[] {
    return [
      ...this.#debugger.treeBindings(),
      ...navigationBindings(this.#bench, this.#autoplay),
      ...this.#debugger.bindings(),
      { keys: ["f"], label: "fork", help: "fork from here", act: () => this.#fork() },
      { keys: ["v"], label: "seat", help: "see as each seat", act: () => this.#nextViewer() },
      panBinding(this.#stage.camera),
    ];
  }

  #lastBindings(): Binding[] {
    const { foreground, shell } = this.#bench;
    const showHelp = (): void => foreground.open(help([...this.#bindings(), ...this.#lastBindings()]));
    return [
      { keys: ["?"], label: "help", help: "this help", act: showHelp },
      { keys: ["q"], label: "quit", help: "quit", act: () => shell.leave() },
    ];
  }

  #playOn(steps: number): void {
    const { viewpoint, shell } = this.#bench;
    const { search } = this.#debugger;
    const from = viewpoint.step;
    viewpoint.seek(Math.min(from + steps, search.limitAfter(from)));
    if (viewpoint.isAtEnd || (viewpoint.step > from && search.isHit(viewpoint.step))) this.#autoplay.stop();
    shell.redraw();
  }

  #nextViewer(): void {
    const { viewpoint } = this.#bench;
    withTimeline(this.#bench, () => {
      const viewers: Viewer[] = ["all", ...this.#cast.names.keys(), "public"];
      viewpoint.viewer = viewers[(viewers.indexOf(viewpoint.viewer) + 1) % viewers.length];
      this.#lookAgain();
    });
  }

  #lookAgain(): void {
    const { viewpoint } = this.#bench;
    viewpoint.seek(viewpoint.step);
    this.#log = this.#newLog();
    this.#debugger.restart();
  }

  #fork(): void {
    const { shell, viewpoint, foreground } = this.#bench;
    const { onFork } = this.#options;
    const play = (sitting: Sitting): void => {
      onFork?.(sitting.recorder.file);
      foreground.tell(`The fork is in ${sitting.recorder.file}. This is the original.`);
      const review = (options: ViewerOptions): Screen => new ReplayScreen(shell, { ...options, onFork });
      shell.open(new PlayScreen(shell, sitting, { review, spectator: viewpoint.viewer }));
    };
    this.#autoplay.stop();
    withTimeline(this.#bench, (timeline) => askToFork(this.#bench, timeline, play));
  }

  /** Stays at the end of the record as it grows, unless the person has gone back. */
  async #follow(updates: NonNullable<ViewerOptions["updates"]>): Promise<void> {
    const { viewpoint, foreground, shell } = this.#bench;
    let known = viewpoint.length;
    this.#isFollowing = true;
    try {
      for await (const update of updates) {
        if (!this.#isFollowing) return;
        viewpoint.reel = update;
        if (viewpoint.step >= known && viewpoint.event === undefined) viewpoint.seek(viewpoint.length);
        known = viewpoint.length;
        if (update.isFresh) this.#lookAgain();
        else this.#debugger.catchUp();
        shell.redraw();
      }
    } catch (error) {
      this.#isFollowing = false;
      foreground.complain(`No longer following. ${messageOf(error)}`);
      shell.redraw();
    }
  }
}
