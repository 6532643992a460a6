import { InputError, messageOf } from "@turnlog/base";
import { hasSecrets, narrate, sceneOf, seatStyle, type Tagged, type Viewer } from "@turnlog/engine";
import { describeLeaving, isUnseen } from "@turnlog/engine/internal";
import { countUpTo, type Judge, lastScene, reasonsAt, resultOf, scanChances, sidesOf } from "@turnlog/presenter";
import type { Timeline } from "@turnlog/record";
import { collect, inspectionLens, Playhead } from "@turnlog/record/internal";
import type { Delta, ReplayFrame, ReplaySnapshot, Track } from "../page-data.ts";
import { deltaBetween } from "./delta.ts";

const CUT_OFF = { text: "The record was cut off here.", winners: [] };

export interface TrackOptions {
  readonly viewer: Viewer;
  /** Whether to keep the state beside the scene, and both after every event. */
  readonly isDetailed: boolean;
  /** Whether to leave out the steps that do not exist for the viewer. */
  readonly skipsUnseen: boolean;
  /** The most characters of JSON that the track may take. */
  readonly room: number;
  /** With this, the track has each side's chances. */
  readonly judge?: Judge | undefined;
}

/** Draws and words a whole match for one viewer, or gives `undefined` if there is no room. It holds nothing else. */
export function trackOf(timeline: Timeline, options: TrackOptions): { track: Track; size: number } | undefined {
  const { game, record } = timeline;
  const { viewer } = options;
  const builder = new FrameBuilder(timeline, options);
  const frames: ReplayFrame[] = [];
  /** The match's own number for each frame's step. */
  const steps: number[] = [];
  let size = 0;
  try {
    const start = builder.start();
    while (builder.step < timeline.length) {
      const frame = builder.next();
      if (!frame) continue;
      frames.push(frame);
      steps.push(builder.step);
      size += JSON.stringify(frame).length;
      if (size > options.room) return undefined;
    }
    const seated = { game, names: record.header.names, teams: timeline.teams, departures: record.departures };
    const result = record.ending ? resultOf(seated, record.ending, viewer) : CUT_OFF;
    const departures = record.departures.map((left) => {
      return {
        player: left.player,
        step: countUpTo(steps, left.step),
        text: describeLeaving(game, seated.names, left),
      };
    });
    const [caption, isUnfinished] = [captionOf(timeline, viewer), record.ending?.end !== "finished"];
    const chances = chancesOf(timeline, options, steps);
    return { track: { viewer, caption, start, frames, departures, result, isUnfinished, chances }, size };
  } catch (error) {
    if (error instanceof InputError) throw error;
    const place = `Step ${builder.step} of ${record.file} cannot be shown ${eyesOf(timeline, viewer)}`;
    throw new InputError(`${place}. The game threw: ${messageOf(error)}`, { cause: error });
  }
}

/** `steps` are the record's numbers for the track's frames. */
function chancesOf(timeline: Timeline, { judge, viewer }: TrackOptions, steps: readonly number[]): Track["chances"] {
  const found = judge ? collect(scanChances(timeline, judge, viewer)) : [];
  const forecasts = found.map(({ step, chances }) => ({ step: countUpTo(steps, step), chances }));
  return forecasts.length > 0 ? { sides: sidesOf(timeline), forecasts } : undefined;
}

function captionOf(timeline: Timeline, viewer: Viewer): string {
  return viewer === "all" ? `seed ${timeline.record.header.seed}` : eyesOf(timeline, viewer);
}

function eyesOf({ game }: Timeline, viewer: Viewer): string {
  if (viewer === "all") return "in full";
  return `as seen by ${viewer === "public" ? "the public" : seatStyle(game, viewer).name}`;
}

/** Goes through a match once, and makes each step's frame. */
class FrameBuilder {
  step = 0;
  readonly #playhead;
  readonly #lens;
  readonly #drawsEvents: boolean;
  #last: ReplaySnapshot = {};

  constructor(
    private readonly timeline: Timeline,
    private readonly options: TrackOptions,
  ) {
    const { game } = timeline;
    const { viewer, isDetailed } = options;
    this.#playhead = new Playhead(timeline);
    this.#lens = inspectionLens(timeline, viewer);
    // A game answers for its views between steps. Halfway through one, a card may lie face up that no player ever sees.
    this.#drawsEvents = isDetailed && (viewer === "all" || !hasSecrets(game));
  }

  start(): ReplaySnapshot {
    this.#last = this.#snapshot([]);
    return this.#last;
  }

  next(): ReplayFrame | undefined {
    const { viewer } = this.options;
    const [playhead, before] = [this.#playhead, this.#last];
    const step = this.timeline.step(++this.step);
    const statesAround = (): [object, object] => [playhead.state, this.timeline.stateAt(step.step)];
    if (this.options.skipsUnseen && isUnseen(this.timeline.game, viewer, step, statesAround))
      return void playhead.advance(step);
    const narration = narrate(this.timeline.game, playhead.state, step, viewer);

    const eventDeltas: (Delta | null)[] = [];
    let [folded, last] = [0, before];
    for (const { index } of this.#drawsEvents ? narration.events.slice(0, -1) : []) {
      playhead.fold(step.events.slice(folded, index + 1));
      folded = index + 1;
      const snapshot = this.#snapshot(step.events.slice(0, folded));
      eventDeltas.push(deltaBetween(last, snapshot) ?? null);
      last = snapshot;
    }
    playhead.fold(step.events.slice(folded));
    playhead.rebase(this.step);
    this.#last = this.#snapshot(step.events);
    return {
      player: narration.player,
      command: narration.command,
      events: narration.events.map(({ text }) => String(text)),
      note: reasonsAt({ record: this.timeline.record, timeline: this.timeline }, this.step, viewer),
      delta: deltaBetween(before, this.#last),
      eventDeltas: eventDeltas.length > 0 ? eventDeltas : undefined,
    };
  }

  // Through JSON, because a scene may hold parts of the state, which is about to change.
  #snapshot(events: readonly Tagged[]): ReplaySnapshot {
    const { viewer, isDetailed } = this.options;
    const { state } = this.#playhead;
    const before = (): object => this.timeline.stateAt(Math.max(0, this.step - 1));
    const { game, length, record } = this.timeline;
    const scene = lastScene(
      sceneOf(game, state, viewer, events, before),
      this.step === length ? record.ending : undefined,
    );
    return JSON.parse(JSON.stringify({ scene, state: isDetailed || !scene ? this.#lens.state(state) : undefined }));
  }
}
