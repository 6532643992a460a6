import { memo, type ReactNode } from "react";
import { IconButton } from "../widgets/icon-button.tsx";
import type { Playback } from "./playback.ts";

const SPEEDS = [1, 2, 4, 15, 60, 250];
/** The slider's marks are drawn on a scale of so many parts. */
const MARK_PLACES = 1000;

/** The buttons, the slider and the speed. */
export function Transport({ playback }: { playback: Playback }): ReactNode {
  const { step, length, isPlaying, replay } = playback;
  const speeds = [...new Set([...SPEEDS, replay.realSpeed ?? 1])].sort((left, right) => left - right);
  return (
    <footer className="transport">
      <div className="buttons">
        <IconButton id="first" icon="first" label="First step (Home)" onClick={() => playback.seek(0)} />
        <IconButton id="back" icon="back" label="Step back (←)" onClick={() => playback.seek(step - 1)} />
        <IconButton
          id="play"
          icon={isPlaying ? "pause" : "play"}
          label="Play or pause (Space)"
          aria-pressed={isPlaying}
          onClick={() => playback.togglePlay()}
        />
        <IconButton id="forward" icon="forward" label="Step forward (→)" onClick={() => playback.seek(step + 1)} />
        <IconButton id="last" icon="last" label="Last step (End)" onClick={() => playback.seek(length)} />
      </div>
      <div className="timeline">
        <Marks steps={playback.hits} length={length} />
        <input
          id="slider"
          type="range"
          min={0}
          max={length}
          value={step}
          aria-label="Step"
          onChange={({ target }) => playback.seek(target.valueAsNumber)}
        />
      </div>
      <a id="position" href={playback.linkTo(step)} title="A link to this step">
        {String(step).padStart(String(length).length)} / {length}
      </a>
      <select
        id="speed"
        aria-label="Steps a second"
        value={playback.speed}
        onChange={({ target }) => playback.setSpeed(Number(target.value))}
      >
        {speeds.map((speed) => (
          <option key={speed} value={speed}>
            {speed === replay.realSpeed ? "Real time" : `${speed} ${speed === 1 ? "step" : "steps"}/s`}
          </option>
        ))}
      </select>
    </footer>
  );
}

const Marks = memo(function Marks({ steps, length }: { steps: readonly number[]; length: number }): ReactNode {
  if (steps.length === 0) return null;
  const places = new Set(steps.map((step) => Math.round((step / length) * MARK_PLACES)));
  return (
    <svg className="hits" viewBox={`0 0 ${MARK_PLACES} 1`} preserveAspectRatio="none" aria-hidden="true">
      <path d={Array.from(places, (place) => `M${place} 0v1`).join("")} />
    </svg>
  );
});
