import { describeSwing, percentOf, swingsOf } from "@turnlog/presenter";
import { type ReactNode, useMemo } from "react";
import type { TrackChances } from "../../page-data.ts";
import { Graph } from "./graph.tsx";
import type { Playback } from "./playback.ts";

/** Each side's chances over the match, by a learnt value, and the steps where they swung most. */
export function Chances({
  playback,
  chances: { sides, forecasts },
}: {
  playback: Playback;
  chances: TrackChances;
}): ReactNode {
  const { step, limit } = playback;
  const curves = useMemo(
    () =>
      sides.map(({ color }, side) => ({
        color,
        readings: forecasts.map(({ step, chances }) => ({ step, value: chances[side] })),
      })),
    [sides, forecasts],
  );
  const swings = useMemo(() => swingsOf(forecasts, limit), [forecasts, limit]);
  const now = forecasts.findLast((forecast) => forecast.step <= step) ?? forecasts[0];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="notes" aria-label="Each side's chances" tabIndex={0}>
      <Graph
        playback={playback}
        curves={curves}
        caption="Each side's chance to win"
        label={percentOf}
        marks={swings.map(({ step, to }) => ({ step, value: to }))}
      />
      {limit < playback.length && (
        <button type="button" onClick={() => playback.setShowsLater(true)}>
          Show the whole match
        </button>
      )}
      <h2>At step {step}</h2>
      <table>
        <tbody>
          {sides.map(({ name, color }, side) => (
            <tr key={side}>
              <td>
                <bdi data-color={color}>{name}</bdi>
              </td>
              <td>{percentOf(now.chances[side])}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {swings.length > 0 && <h2>Where they swung most</h2>}
      <table>
        <tbody>
          {swings.map((swing) => (
            <tr key={swing.step} className={swing.step === step ? "bold" : undefined}>
              <td>
                <button type="button" onClick={() => playback.seek(swing.step)}>
                  Step {swing.step}
                </button>
              </td>
              <td>{describeSwing(swing, sides)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
