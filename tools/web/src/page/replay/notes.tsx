import { countUpTo, type Reasons } from "@turnlog/presenter";
import { type ReactNode, useMemo } from "react";
import type { SeatLabel, Track } from "../../page-data.ts";
import { type Curve, Graph } from "./graph.tsx";
import type { Playback } from "./playback.ts";

/** The steps of a track that have a bot's note. */
export function notedSteps({ frames }: Track): number[] {
  return frames.flatMap(({ note }, index) => (note ? index + 1 : []));
}

/** The bots' own view of the match as a graph, and the latest note in full. */
export function Notes({ playback, steps }: { playback: Playback; steps: readonly number[] }): ReactNode {
  const { track, replay } = playback;
  const curves = useMemo(() => curvesOf(track, replay.seats), [track, replay]);
  const step = steps[countUpTo(steps, playback.step) - 1];
  const frame = track.frames[step - 1];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="notes" aria-label="The bots' notes" tabIndex={0}>
      <Graph playback={playback} curves={curves} caption="How good each bot thought its position" />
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

/** The values that each seat noted. */
function curvesOf({ frames }: Track, seats: readonly SeatLabel[]): Curve[] {
  return seats.map(({ color }, seat) => ({
    color,
    readings: frames.flatMap(({ player, note }, index) =>
      player === seat && note?.value !== undefined ? [{ step: index + 1, value: note.value }] : [],
    ),
  }));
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
