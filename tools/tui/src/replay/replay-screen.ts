import type { Viewer } from "turnlog";
import { counted } from "#engine";
import { StateTree } from "../debug/state-tree.ts";
import { drawLine } from "../scene/line.ts";
import { Stage, withAside, withLog } from "../scene/stage.ts";
import type { Key, Screen, Shell } from "../terminal/screen.ts";
import { type Block, fill, type Pane, type Size } from "../text/block.ts";
import { BOLD, DIM, type Row, run, widthOf, wrap } from "../text/row.ts";
import { type Binding, bothWays, dispatch, keyLines } from "../widgets/bindings.ts";
import { ask, type Dialog, help } from "../widgets/dialog.ts";
import { type Cast, describeEnding, drawHeader, viewerName } from "../widgets/header.ts";
import { Log } from "../widgets/log.ts";
import { news, problem } from "../widgets/notice.ts";
import { Autoplay } from "./autoplay.ts";
import { Playhead, type Reel } from "./playhead.ts";
import { drawTimeline } from "./timeline-bar.ts";

/** What to open the viewer on. */
export interface ViewerOptions extends Reel {
  readonly at?: number;
  readonly viewer?: Viewer;
  readonly warnings?: readonly string[];
}

export class ReplayScreen implements Screen {
  readonly #shell: Shell;
  readonly #playhead: Playhead;
  readonly #stage = new Stage();
  readonly #tree = new StateTree();
  readonly #autoplay = new Autoplay((steps) => this.#playOn(steps));
  #log: Log;
  #dialog: Dialog | undefined;
  #notice: Row | undefined;
  #isInspecting = false;

  constructor(shell: Shell, options: ViewerOptions) {
    this.#shell = shell;
    this.#playhead = new Playhead(options, options.viewer ?? "all");
    this.#playhead.seek(options.at ?? 0);
    this.#log = this.#newLog();
    if (options.warnings?.length) this.#notice = news(options.warnings.join(" "));
  }

  press(key: Key): void {
    const dialog = this.#dialog;
    this.#notice = undefined;
    if (!dialog) dispatch([...this.#bindings(), ...this.#lastBindings()], key);
    else if (!dialog.press(key) && this.#dialog === dialog) this.#dialog = undefined;
  }

  close(): void {
    this.#autoplay.stop();
  }

  draw({ width, height }: Size): Block {
    const playhead = this.#playhead;
    const { record, timeline } = playhead.reel;
    const scene = playhead.scene();
    const ending = record.ending && describeEnding(this.#cast, record.ending, playhead.viewer);
    const { step, event, length } = playhead;
    const log: Pane = (size) => this.#log.draw({ step, event, length, ending }, size);
    const tree: Pane = (size) => this.#tree.draw(playhead.states(), size, this.#isInspecting);
    const body: Pane = (size) => {
      if (!scene) return timeline ? withLog(tree, log, size) : log(size);
      const stage: Pane = (room) => this.#stage.draw(scene, log, room, { shaded: this.#shell.shaded });
      return this.#isInspecting ? withAside(stage, tree, size) : stage(size);
    };
    const top = [drawHeader(record.header.game, this.#cast, this.#place(), width), drawLine(scene?.status ?? "")];
    const state = run(`${this.#autoplay.isOn ? "▸" : "‖"} ${this.#autoplay.speed}/s `, DIM);
    const seen = playhead.seenEvents().find(({ index }) => index === event);
    const bottom = [
      ...wrap(this.#notice ?? (seen ? [run(JSON.stringify(seen.event), DIM)] : []), width, this.#notice ? 4 : 1),
      [state, ...drawTimeline(step, length, [], width - widthOf([state]))],
      ...keyLines(this.#bindings(), this.#lastBindings(), width),
    ];
    const room = { width, height: height - top.length - bottom.length };
    const frame = fill([...top, ...fill(body(room), room), ...bottom], { width, height });
    return this.#dialog?.cover(frame, width) ?? frame;
  }

  get #cast(): Cast {
    const { record, timeline } = this.#playhead.reel;
    return { game: timeline?.game, names: record.header.names };
  }

  #newLog(): Log {
    return new Log(this.#cast.game, (step) => this.#playhead.narrate(step));
  }

  #place(): Row {
    const { step, event, length, viewer } = this.#playhead;
    const seen = this.#playhead.seenEvents().map(({ index }) => index);
    return [
      run(viewer === "all" ? "" : `as ${viewerName(this.#cast.game, viewer)}  `, { color: "yellow" }),
      run(event === undefined ? "" : `event ${seen.indexOf(event) + 1}/${seen.length}  `),
      run(`step ${step}/${length}`, BOLD),
    ];
  }

  #playOn(steps: number): void {
    this.#playhead.seek(this.#playhead.step + steps);
    if (this.#playhead.isAtEnd) this.#autoplay.stop();
    this.#shell.redraw();
  }

  #goTo(text: string): void {
    const { length } = this.#playhead;
    if (/^\d+$/.test(text) && Number(text) <= length) this.#playhead.seek(Number(text));
    else if (text !== "") this.#notice = problem(`There is no step ${text}: the match has ${counted(length, "step")}.`);
  }

  #bindings(): Binding[] {
    const playhead = this.#playhead;
    const byStep = bothWays((direction) => playhead.seek(playhead.step + direction));
    const byEvent = bothWays((direction) => playhead.moveByEvent(direction));
    const inTree: Binding[] = [
      {
        keys: ["up", "down"],
        label: "field",
        help: "choose a field",
        act: bothWays((by) => this.#tree.move(playhead.states(), by)),
      },
      { keys: ["enter"], label: "fold", help: "fold or unfold", act: () => this.#tree.toggle(playhead.states()) },
    ];
    return [
      ...(this.#isInspecting ? inTree : []),
      { keys: ["left", "right"], label: "step", help: "a step", act: byStep },
      { keys: ["h", "l"], help: "a step", act: byStep },
      { keys: ["up", "down"], label: "event", help: "an event", act: byEvent },
      { keys: ["pageup", "pagedown"], help: "a turn", act: bothWays((direction) => playhead.moveByTurn(direction)) },
      { keys: ["home", "end"], help: "the start, the end", act: (index) => playhead.seek(index * playhead.length) },
      {
        keys: ["space"],
        label: "play",
        help: "autoplay",
        act: () => (this.#autoplay.isOn ? this.#autoplay.stop() : this.#autoplay.start()),
      },
      { keys: ["-", "+"], help: "slower, faster", act: bothWays((direction) => this.#autoplay.changeSpeed(direction)) },
      {
        keys: ["g"],
        label: "go to",
        help: "go to a step",
        act: () => {
          this.#dialog = ask("Go to step: ", (text) => this.#goTo(text));
        },
      },
      {
        keys: ["t"],
        label: "state",
        help: "the state tree",
        act: () => {
          this.#isInspecting = !this.#isInspecting;
        },
      },
      {
        keys: ["v"],
        help: "view as each seat",
        act: () => {
          const viewers: Viewer[] = ["all", ...this.#cast.names.keys(), "public"];
          playhead.viewer = viewers[(viewers.indexOf(playhead.viewer) + 1) % viewers.length];
          playhead.seek(playhead.step);
          this.#log = this.#newLog();
        },
      },
    ];
  }

  #lastBindings(): Binding[] {
    return [
      {
        keys: ["?"],
        label: "help",
        help: "this help",
        act: () => {
          this.#dialog = help([...this.#bindings(), ...this.#lastBindings()]);
        },
      },
      { keys: ["q"], label: "quit", help: "quit", act: () => this.#shell.leave() },
    ];
  }
}
