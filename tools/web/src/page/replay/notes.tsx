import { countUpTo, type Reasons } from "@turnlog/presenter";
import { type MouseEvent, type ReactNode, useMemo } from "react";
import type { SeatLabel, Track } from "../../page-data.ts";
import type { Playback } from "./playback.ts";

const WIDTH = 300;
const HEIGHT = 90;

/** The steps of a track that have a bot's note. */
export function notedSteps({ frames }: Track): number[] {
  return frames.flatMap(({ note }, index) => (note ? index + 1 : []));
}

/** The bots' own view of the match as a graph, and the latest note in full. */
export function Notes({ playback, steps }: { playback: Playback; steps: readonly number[] }): ReactNode {
  const { track, replay } = playback;
  const step = steps[countUpTo(steps, playback.step) - 1];
  const frame = track.frames[step - 1];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="notes" aria-label="The bots' notes" tabIndex={0}>
      <Graph playback={playback} />
      {frame?.note ? (
        <>
          <h2>
            <bdi data-color={replay.seats[frame.player].color}>{replay.seats[frame.player].label}</bdi> at step {step}
            {frame.note.value !== undefined && `: ${rounded(frame.note.value)}`}
          </h2>
          <NoteView note={frame.note} />
        </>
      ) : (
        <p className="dim">No bot has left a note yet.</p>
      )}
    </section>
  );
}

function Graph({ playback }: { playback: Playback }): ReactNode {
  const { track, replay, length, step, limit } = playback;
  const [low, high] = useMemo(() => rangeOf(track), [track]);
  const curves = useMemo(() => curvesOf(track, replay.seats), [track, replay]);
  if (curves.length === 0) return null;
  const seek = ({ currentTarget, clientX }: MouseEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    playback.seek(Math.round(((clientX - left) / width) * length));
  };
  return (
    <figure>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys go through the steps */}
      <svg
        className="graph"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label="Each bot's value, by step"
        onClick={seek}
      >
        <path className="axis" d={`M0 ${HEIGHT / 2}H${WIDTH}M${(step / length) * WIDTH} 0V${HEIGHT}`} />
        {[high, (low + high) / 2, low].map((value, index) => (
          <text key={value} x={-4} y={(index * HEIGHT) / 2}>
            {Number(value.toPrecision(3))}
          </text>
        ))}
        <text x={6} y={HEIGHT + 10}>
          0
        </text>
        <text x={WIDTH} y={HEIGHT + 10}>
          step {length}
        </text>
        {curves.map(({ seat, steps, points }) => (
          <path key={seat.name} data-color={seat.color} d={pathThrough(points.slice(0, countUpTo(steps, limit)))} />
        ))}
      </svg>
      <figcaption className="small dim">How good each bot thought its position</figcaption>
    </figure>
  );
}

function pathThrough(points: readonly string[]): string {
  return points.length > 0 ? `M${points[0]}L${points.join(" ")}` : "";
}

/** The lowest and highest values of the graph, which always has room for 0 and 1. */
function rangeOf({ frames }: Track): [low: number, high: number] {
  const values = frames.flatMap(({ note }) => note?.value ?? []);
  return [
    values.reduce((least, value) => Math.min(least, value), 0),
    values.reduce((most, value) => Math.max(most, value), 1),
  ];
}

/** A line for each seat that noted values, with at most one point to a unit of the width. */
function curvesOf(track: Track, seats: readonly SeatLabel[]): { seat: SeatLabel; steps: number[]; points: string[] }[] {
  const { frames } = track;
  const [low, high] = rangeOf(track);
  const curves = seats.map((seat) => ({ seat, steps: [] as number[], points: [] as string[] }));
  for (const [index, { player, note }] of frames.entries()) {
    const { steps, points } = curves[player];
    const isNear = steps.length > 0 && (index + 1 - steps[steps.length - 1]) * WIDTH < frames.length;
    if (note?.value === undefined || isNear) continue;
    steps.push(index + 1);
    points.push(`${((index + 1) / frames.length) * WIDTH},${((high - note.value) / (high - low)) * HEIGHT}`);
  }
  return curves.filter(({ steps }) => steps.length > 0);
}

function NoteView({ note: { candidates, remark } }: { note: Reasons }): ReactNode {
  return (
    <>
      {candidates.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>Candidate</th>
              <th>Value</th>
              <th>Visits</th>
            </tr>
          </thead>
          <tbody>
            {candidates.map(({ label, value, visits, isPlayed }, index) => (
              <tr key={index} className={isPlayed ? "bold" : undefined}>
                <td>{label}</td>
                <td>{value !== undefined && rounded(value)}</td>
                <td>{visits?.toLocaleString("en-US")}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {remark !== undefined && <pre>{remark}</pre>}
    </>
  );
}

function rounded(value: number): string {
  return value.toFixed(2);
}
