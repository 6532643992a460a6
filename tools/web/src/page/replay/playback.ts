import { Autoplay, type BeforeAndAfter, clamp, nextOf } from "@turnlog/presenter";
import type { Replay, ReplaySnapshot, Track } from "../../page-data.ts";
import { amendAddress, linkWith, readAddress } from "../address.ts";
import { setPace } from "../scene/motion.ts";
import { Store } from "../store.ts";
import { mentions } from "../widgets/log-lines.ts";
import { ReplaySnapshots } from "./snapshots.ts";

const FRAMES_A_SECOND = 60;
/** Safari allows a page 100 changes of address in 30 seconds. */
const ADDRESS_EVERY_MS = 350;

/** A reader's place in a replay: the step, the viewer, the search and the autoplay. The address follows it. */
export class Playback extends Store {
  track: Track;
  step = 0;
  /** The index of the sentence in hand, while a step is being taken apart. */
  event: number | undefined;
  /** Whether the reader has asked to see the steps after this one. */
  showsLater = false;
  query = "";
  /** The steps whose words contain the query. */
  hits: readonly number[] = [];
  #snapshots: ReplaySnapshots;
  #addressTimer: ReturnType<typeof setTimeout> | undefined;
  readonly #autoplay = new Autoplay((steps) => this.#playOn(steps), FRAMES_A_SECOND);

  constructor(readonly replay: Replay) {
    super();
    [this.track] = replay.tracks;
    this.#snapshots = new ReplaySnapshots(this.track);
    this.#autoplay.speed = replay.realSpeed ?? this.#autoplay.speed;
    this.followAddress();
  }

  get length(): number {
    return this.track.frames.length;
  }

  get isAtEnd(): boolean {
    return this.step === this.length && (this.event ?? Number.POSITIVE_INFINITY) >= this.#sentences - 1;
  }

  /** The last step that the reader may be told of. */
  get limit(): number {
    return this.showsLater ? this.length : this.step;
  }

  get isPlaying(): boolean {
    return this.#autoplay.isOn;
  }

  get speed(): number {
    return this.#autoplay.speed;
  }

  /** The snapshots before and after the step or the sentence in hand. */
  snapshots(): BeforeAndAfter<ReplaySnapshot> {
    const [snapshots, { step, event }] = [this.#snapshots, this];
    if (event === undefined) return { before: snapshots.at(Math.max(0, step - 1)), after: snapshots.at(step) };
    return { before: snapshots.within(step, event), after: snapshots.within(step, event + 1) };
  }

  seek(step: number): void {
    this.#autoplay.stop();
    this.#goTo(step);
  }

  /** To the next sentence or the last, going on into the next step or the one before. */
  moveByEvent(direction: -1 | 1): void {
    const isInside = this.event !== undefined;
    const next = (this.event ?? this.#sentences) + direction;
    if (direction === 1 && this.isAtEnd) return;
    if ((isInside || direction === -1) && next >= 0 && next < this.#sentences) {
      this.#autoplay.stop();
      this.event = next;
    } else {
      this.seek(this.step + direction);
      if (this.#sentences > 0) this.event = direction === 1 ? 0 : this.#sentences - 1;
    }
    this.changed();
  }

  togglePlay(): void {
    if (this.isPlaying) this.#autoplay.stop();
    else this.#autoplay.start();
    this.#goTo(this.isPlaying && this.step === this.length ? 0 : this.step);
  }

  setSpeed(speed: number): void {
    this.#autoplay.speed = speed;
    if (this.isPlaying) this.#autoplay.start();
    this.changed();
  }

  setShowsLater(showsLater: boolean): void {
    this.showsLater = showsLater;
    this.changed();
  }

  /** Looks through other eyes: those of a seat's number, `public` or `all`, if the replay has them. */
  viewAs(viewer: string | null): void {
    const { tracks } = this.replay;
    const track = tracks.find((other) => String(other.viewer) === viewer) ?? tracks[0];
    if (track === this.track) return;
    this.track = track;
    this.#snapshots = new ReplaySnapshots(track);
    this.search(this.query);
    this.#goTo(this.step);
  }

  search(query: string): void {
    const wanted = query.trim();
    const frames = wanted === "" ? [] : this.track.frames;
    this.query = query;
    this.hits = frames.flatMap((frame, at) => (mentions(frame, this.replay.seats, wanted) ? at + 1 : []));
    this.changed();
  }

  /** To the next hit or the last, going round at the ends. */
  jumpToHit(direction: -1 | 1): void {
    this.seek(nextOf(this.hits, this.step, direction) ?? this.hits.at(direction === 1 ? 0 : -1) ?? this.step);
  }

  /** A link to a step in the present view, which the address may not have caught up with. */
  linkTo(step: number): string {
    return linkWith({ as: this.#viewInAddress, step });
  }

  readonly followAddress = (): void => {
    const address = readAddress();
    this.viewAs(address.get("as"));
    this.seek(Math.floor(Number(address.get("step"))) || 0);
  };

  close(): void {
    this.#autoplay.stop();
    clearTimeout(this.#addressTimer);
    setPace(undefined);
  }

  get #viewInAddress(): Track["viewer"] | undefined {
    return this.track === this.replay.tracks[0] ? undefined : this.track.viewer;
  }

  get #sentences(): number {
    return this.track.frames[this.step - 1]?.events.length ?? 0;
  }

  #playOn(steps: number): void {
    const stop = nextOf(this.hits, this.step, 1) ?? this.length;
    if (this.step + steps >= stop) this.seek(stop);
    else this.#goTo(this.step + steps);
  }

  #goTo(step: number): void {
    this.step = clamp(step, 0, this.length);
    this.event = undefined;
    setPace(this.isPlaying ? 1000 / this.speed : undefined);
    if (this.#addressTimer === undefined) this.#writeAddress();
    this.changed();
  }

  /** Writes it at once, and again in a moment if the place has changed by then. */
  #writeAddress(): void {
    const { track, step } = this;
    amendAddress({ as: this.#viewInAddress, step });
    this.#addressTimer = setTimeout(() => {
      this.#addressTimer = undefined;
      if (track !== this.track || step !== this.step) this.#writeAddress();
    }, ADDRESS_EVERY_MS);
  }
}
