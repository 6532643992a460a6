import { messageOf } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import {
  Autoplay,
  describeEnding,
  type OpenedRecord,
  type RecordedMatch,
  type SeatedGame,
  Viewpoint,
  withTimeline,
} from "@turnlog/presenter";
import { Debugger } from "../debug/debugger.ts";
import { askToFork } from "../debug/fork.ts";
import { drawWatches } from "../debug/watches.ts";
import { PlayScreen } from "../play/play-screen.ts";
import { panBinding } from "../scene/camera.ts";
import { drawLine } from "../scene/line.ts";
import { scrollBinding } from "../scene/panels.ts";
import { withAside, withLog } from "../scene/panes.ts";
import { SceneView } from "../scene/scene-view.ts";
import type { Key, Screen, Shell } from "../terminal/screen.ts";
import { type Block, between, type Pane, type Size } from "../text/block.ts";
import { BOLD, DIM, type Row, run, spread, widthOf, wrap } from "../text/row.ts";
import { type Binding, dispatch, keyLines } from "../widgets/bindings.ts";
import { Foreground, help } from "../widgets/dialog.ts";
import { drawHeader, drawViewer } from "../widgets/header.ts";
import { Log } from "../widgets/log.ts";
import type { ViewerContext } from "./context.ts";
import { navigationBindings } from "./navigation.ts";
import { NotesPane } from "./notes-pane.ts";
import { drawTimeline } from "./timeline-bar.ts";

const MESSAGE_ROWS = 4;
const TREE_BESIDE_LOG_FROM = 120;

/** What to open the viewer on. */
export interface ViewerOptions extends OpenedRecord {
  readonly at?: number;
  readonly viewer?: Viewer;
  readonly warnings?: readonly string[];
  /** The record each time that it changes, while another process writes it. */
  readonly updates?: AsyncIterable<OpenedRecord & { readonly isFresh: boolean }>;
  /** The record read with its game each time that the game's files change, or why it cannot be. */
  readonly reloads?: AsyncIterable<OpenedRecord | { readonly error: Error }>;
  /** Told of each record that a fork begins. */
  readonly onFork?: (file: string) => void;
}

/** The viewer: a record's scene and log at any step, and the debugger's tools around them. */
export class ReplayScreen implements Screen {
  readonly #options: ViewerOptions;
  readonly #context: ViewerContext;
  readonly #debugger: Debugger;
  readonly #notesPane: NotesPane;
  readonly #sceneView = new SceneView();
  readonly #autoplay = new Autoplay((steps) => this.#playOn(steps));
  #log: Log;
  #isFollowing = false;

  constructor(host: Shell, options: ViewerOptions) {
    const viewpoint = new Viewpoint(options, options.viewer ?? "all");
    viewpoint.seek(options.at ?? (options.updates ? viewpoint.length : 0));
    this.#options = options;
    this.#context = { viewpoint, host, notices: new Foreground() };
    this.#debugger = new Debugger(this.#context);
    this.#notesPane = new NotesPane(this.#debugger.notes, viewpoint);
    this.#log = this.#newLog();
    if (options.warnings?.length) this.#context.notices.tell(options.warnings.join(" "));
    if (options.updates) void this.#follow(options.updates);
    if (options.reloads) this.#reload(options.reloads).catch((error) => host.fail(error));
  }

  press(key: Key): void {
    if (!this.#context.notices.press(key)) dispatch([...this.#bindings(), ...this.#lastBindings()], key);
  }

  close(): void {
    this.#isFollowing = false;
    this.#autoplay.stop();
    this.#debugger.close();
  }

  draw(size: Size): Block {
    const { viewpoint, notices, host } = this.#context;
    const { step, event, length, opened, viewer } = viewpoint;
    const { width } = size;
    const scene = viewpoint.scene();
    const ending = opened.record.ending && describeEnding(this.#lineup, opened.record.ending, viewer);
    const log: Pane = (room) => this.#log.draw({ step, event, length, ending, looksAhead: viewer === "all" }, room);
    const tree: Pane = (room) => this.#debugger.drawTree(room);
    const body: Pane = (room) => {
      if (!scene) return opened.timeline ? withLog(tree, log, room) : log(room);
      const isTreeOpen = this.#debugger.isInspecting;
      const wideLog: Pane = (part) =>
        isTreeOpen || part.width < TREE_BESIDE_LOG_FROM ? log(part) : withAside(log, tree, part);
      const sceneView: Pane = (rest) => this.#sceneView.draw(scene, wideLog, rest, { shaded: host.shaded });
      return isTreeOpen ? withAside(sceneView, tree, room) : sceneView(room);
    };
    const status = opened.timeline ? (scene?.status ?? "") : "The game is not at hand. Name its file with --game PATH.";
    const speed = run(`${this.#autoplay.isOn ? "▸" : "‖"} ${this.#autoplay.speed}/s `, { dim: !this.#autoplay.isOn });
    const top = [drawHeader(opened.record.header.game, this.#lineup, this.#place(), width), drawLine(status)];
    const bottom = [
      ...this.#notesPane.draw(size),
      ...drawWatches(this.#debugger.watches, viewpoint, width),
      ...this.#messages(width),
      [speed, ...drawTimeline(step, length, this.#debugger.flags(), width - speed.width)],
      ...keyLines(this.#bindings(), this.#lastBindings(), width),
    ];
    return notices.cover(between(top, body, bottom, size), width);
  }

  get #lineup(): SeatedGame {
    const { record, timeline } = this.#context.viewpoint.opened;
    return { game: timeline?.game, names: record.header.names };
  }

  #newLog(): Log {
    return new Log(this.#lineup.game, (step) => this.#context.viewpoint.narrate(step));
  }

  #place(): Row {
    const { viewpoint } = this.#context;
    const { step, event, length, viewer, opened } = viewpoint;
    const seen = event === undefined ? [] : viewpoint.seenEvents();
    const past = seen.filter(({ index }) => event !== undefined && index <= event);
    return [
      run(this.#isFollowing && !opened.record.ending ? "following  " : "", { color: "green" }),
      ...drawViewer(this.#lineup.game, viewer),
      run(event === undefined ? "" : `event ${past.length}/${seen.length}  `),
      run(`step ${step}/${length}`, BOLD),
    ];
  }

  /** A notice, or else the event in hand as it is stored, or else what differs at this step. */
  #messages(width: number): Block {
    const { viewpoint, notices } = this.#context;
    const inHand = viewpoint.seenEvents().find(({ index }) => index === viewpoint.event);
    const stored = inHand && [run(JSON.stringify(inHand.event), DIM)];
    const message = notices.notice ?? stored ?? drawLine(this.#debugger.differences.message() ?? []);
    const status = this.#debugger.status();
    if (widthOf(message) + widthOf(status) < width) return [spread(message, status, width)];
    return wrap(message.length > 0 ? message : status, width, message === stored ? 1 : MESSAGE_ROWS);
  }

  #bindings(): Binding[] {
    return [
      ...this.#debugger.treeBindings(),
      ...navigationBindings(this.#context, this.#autoplay),
      ...this.#debugger.bindings(),
      ...this.#notesPane.bindings(),
      { keys: ["f"], label: "fork", help: "fork from here", act: () => this.#fork() },
      { keys: ["v"], label: "seat", help: "see as each seat", act: () => this.#nextViewer() },
      panBinding(this.#sceneView.camera),
      scrollBinding(this.#sceneView.panelScroll),
    ];
  }

  #lastBindings(): Binding[] {
    const { notices, host } = this.#context;
    const showHelp = (): void => notices.open(help([...this.#bindings(), ...this.#lastBindings()]));
    return [
      { keys: ["?"], label: "help", help: "this help", act: showHelp },
      { keys: ["q"], label: "quit", help: "quit", act: () => host.leave() },
    ];
  }

  #playOn(steps: number): void {
    const { viewpoint, host } = this.#context;
    const { search } = this.#debugger;
    const from = viewpoint.step;
    viewpoint.seek(Math.min(from + steps, search.limitAfter(from)));
    if (viewpoint.isAtEnd || (viewpoint.step > from && search.isHit(viewpoint.step))) this.#autoplay.stop();
    host.redraw();
  }

  #nextViewer(): void {
    const { viewpoint } = this.#context;
    withTimeline(this.#context, () => {
      const viewers: Viewer[] = ["all", ...this.#lineup.names.keys(), "public"];
      viewpoint.viewer = viewers[(viewers.indexOf(viewpoint.viewer) + 1) % viewers.length];
      this.#lookAgain();
    });
  }

  #lookAgain(): void {
    const { viewpoint } = this.#context;
    viewpoint.seek(viewpoint.step);
    this.#log = this.#newLog();
    this.#debugger.restart();
  }

  #fork(): void {
    const { host, viewpoint, notices } = this.#context;
    const { onFork } = this.#options;
    const play = (recorded: RecordedMatch): void => {
      onFork?.(recorded.recorder.file);
      notices.tell(`The fork is in ${recorded.recorder.file}. This is the original.`);
      const review = (options: ViewerOptions): Screen => new ReplayScreen(host, { ...options, onFork });
      host.open(new PlayScreen(host, recorded, { review, spectator: viewpoint.viewer }));
    };
    this.#autoplay.stop();
    withTimeline(this.#context, (timeline) => askToFork(this.#context, timeline, play));
  }

  /** Keeps its place, and verifies again. While the game does not load, the old rules stay on show but vouch for nothing. */
  async #reload(reloads: NonNullable<ViewerOptions["reloads"]>): Promise<void> {
    const { viewpoint, notices, host } = this.#context;
    for await (const reloaded of reloads) {
      const { step, event } = viewpoint;
      viewpoint.loadError = "error" in reloaded ? reloaded.error.message : undefined;
      if ("error" in reloaded) notices.complain(reloaded.error.message);
      else {
        viewpoint.opened = reloaded;
        notices.tell(["The game has changed, and was loaded again.", ...(reloaded.timeline?.warnings ?? [])].join(" "));
      }
      this.#lookAgain();
      if (viewpoint.step === step) viewpoint.seek(step, event);
      host.redraw();
    }
  }

  /** Stays at the end of the record as it grows, unless the person has gone back. */
  async #follow(updates: NonNullable<ViewerOptions["updates"]>): Promise<void> {
    const { viewpoint, notices, host } = this.#context;
    let known = viewpoint.length;
    this.#isFollowing = true;
    try {
      for await (const update of updates) {
        if (!this.#isFollowing) return;
        viewpoint.opened = update;
        if (viewpoint.step >= known && viewpoint.event === undefined) viewpoint.seek(viewpoint.length);
        known = viewpoint.length;
        if (update.isFresh) this.#lookAgain();
        else this.#debugger.catchUp();
        host.redraw();
      }
    } catch (error) {
      this.#isFollowing = false;
      notices.complain(`No longer following. ${messageOf(error)}`);
      host.redraw();
    }
  }
}
