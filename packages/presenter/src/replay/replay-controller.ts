import { messageOf } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import { eachAlone } from "@turnlog/engine/internal";
import { Differences } from "../debug/differences.ts";
import { LastChange } from "../debug/last-change.ts";
import { Search } from "../debug/search.ts";
import { type Tool, type ToolContext, withTimeline } from "../debug/tool.ts";
import { Watches } from "../debug/watches.ts";
import type { Host, Notices } from "../host.ts";
import { Narrations } from "../narrations.ts";
import type { SeatedGame } from "../wording.ts";
import { Autoplay } from "./autoplay.ts";
import { Chances, type JudgeFor } from "./chances.ts";
import { Notes } from "./notes.ts";
import { type OpenedRecord, Viewpoint } from "./viewpoint.ts";

/** What to open a viewer on. */
export interface ReplayOptions extends OpenedRecord {
  readonly at?: number;
  readonly viewer?: Viewer;
  readonly warnings?: readonly string[];
  /** With this, each side's chances are shown. */
  readonly judgeFor?: JudgeFor | undefined;
  /** The record each time that it changes, while another process writes it. */
  readonly updates?: AsyncIterable<OpenedRecord & { readonly isFresh: boolean }>;
  /** The record read with its game each time that the game's files change, or why it cannot be. */
  readonly reloads?: AsyncIterable<OpenedRecord | { readonly error: Error }>;
}

/** A record being watched: the place in it, the autoplay, and the debugging tools, all kept up with its files. */
export class ReplayController implements ToolContext {
  readonly viewpoint: Viewpoint;
  readonly autoplay = new Autoplay((steps) => this.#playOn(steps));
  readonly search: Search;
  readonly watches: Watches;
  readonly differences: Differences;
  readonly notes: Notes;
  readonly chances: Chances;
  readonly lastChange: LastChange;
  narrations: Narrations;
  isFollowing = false;
  readonly #tools: readonly Tool[];

  constructor(
    options: ReplayOptions,
    readonly host: Host,
    readonly notices: Notices,
  ) {
    this.viewpoint = new Viewpoint(options, options.viewer ?? "all");
    this.viewpoint.seek(options.at ?? (options.updates ? this.viewpoint.length : 0));
    this.search = new Search(this);
    this.watches = new Watches(this);
    this.differences = new Differences(this);
    this.notes = new Notes(this);
    this.chances = new Chances(this, options.judgeFor);
    this.lastChange = new LastChange(this);
    this.#tools = [this.search, this.watches, this.differences, this.notes, this.chances, this.lastChange];
    this.narrations = new Narrations((step) => this.viewpoint.narrate(step));
    if (options.warnings?.length) notices.tell(options.warnings.join(" "));
    if (options.updates) void this.#follow(options.updates);
    if (options.reloads) this.#reload(options.reloads).catch((error) => host.fail(error));
  }

  get seated(): SeatedGame {
    const { record, timeline } = this.viewpoint.opened;
    const { names } = record.header;
    return { game: timeline?.game, names, teams: timeline?.teams ?? eachAlone(names.length) };
  }

  /** Goes on from seeing everything to each seat's view, and then to the public's. */
  nextViewer(): void {
    withTimeline(this, () => {
      const viewers: Viewer[] = ["all", ...this.seated.names.keys(), "public"];
      this.viewpoint.viewer = viewers[(viewers.indexOf(this.viewpoint.viewer) + 1) % viewers.length];
      this.#lookAgain();
    });
  }

  close(): void {
    this.isFollowing = false;
    this.autoplay.stop();
    for (const tool of this.#tools) tool.close();
  }

  #playOn(steps: number): void {
    const { viewpoint, search } = this;
    const from = viewpoint.step;
    viewpoint.seek(Math.min(from + steps, search.limitAfter(from)));
    if (viewpoint.isAtEnd || (viewpoint.step > from && search.isHit(viewpoint.step))) this.autoplay.stop();
    this.host.redraw();
  }

  #lookAgain(): void {
    this.viewpoint.seek(this.viewpoint.step);
    this.narrations = new Narrations((step) => this.viewpoint.narrate(step));
    for (const tool of this.#tools) tool.restart();
  }

  /** Keeps its place, and verifies again. While the game does not load, the old rules stay on show but vouch for nothing. */
  async #reload(reloads: NonNullable<ReplayOptions["reloads"]>): Promise<void> {
    const { viewpoint, notices, host } = this;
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
  async #follow(updates: NonNullable<ReplayOptions["updates"]>): Promise<void> {
    const { viewpoint, notices, host } = this;
    let known = viewpoint.length;
    this.isFollowing = true;
    try {
      for await (const update of updates) {
        if (!this.isFollowing) return;
        viewpoint.opened = update;
        if (viewpoint.step >= known && viewpoint.event === undefined) viewpoint.seek(viewpoint.length);
        known = viewpoint.length;
        if (update.isFresh) this.#lookAgain();
        else for (const tool of this.#tools) tool.catchUp?.();
        host.redraw();
      }
    } catch (error) {
      this.isFollowing = false;
      notices.complain(`No longer following. ${messageOf(error)}`);
      host.redraw();
    }
  }
}
