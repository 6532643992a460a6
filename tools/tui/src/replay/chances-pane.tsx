import { countUpTo, describeSwing, percentOf, type ReplayController, sidesOf } from "@turnlog/presenter";
import { Box } from "ink";
import type { ReactNode } from "react";
import { BOLD, fit, gap, type Row, run } from "../text/row.ts";
import { useRoom } from "../widgets/pane.tsx";
import { Heading, TextRows } from "../widgets/text.tsx";
import { columnOfStep } from "./timeline-bar.tsx";
import { sparkline } from "./watches.tsx";

const MAX_NAME_WIDTH = 16;
const FIGURE_WIDTH = " 100% ".length;
/** The scene keeps at least this much of the screen. */
const ROWS_FOR_THE_REST = 18;

/** Each side's chances over the match, by a learnt value, with a mark under the steps where they swung most. */
export function ChancesPane({ chances, viewpoint }: Pick<ReplayController, "chances" | "viewpoint">): ReactNode {
  const { forecasts, swings, limit } = chances;
  const { step, length, opened } = viewpoint;
  const room = useRoom();
  if (!opened.timeline || forecasts.length === 0) return null;
  const sides = sidesOf(opened.timeline);
  const steps = forecasts.map((forecast) => forecast.step);
  const now = forecasts[countUpTo(steps, step) - 1];
  const nameWidth = Math.min(MAX_NAME_WIDTH, Math.max(...sides.map(({ name }) => run(name).width)));
  const width = room.width - nameWidth - FIGURE_WIDTH;
  const rows = sides.slice(0, Math.max(1, room.height - ROWS_FOR_THE_REST)).map(({ name, color }, side): Row => {
    const found = forecasts.map((forecast) => ({ step: forecast.step, value: forecast.chances[side] }));
    return [
      ...fit([run(name, { color })], nameWidth),
      run(`${percentOf(now.chances[side])} `.padStart(FIGURE_WIDTH), BOLD),
      ...sparkline({ found, steps, reached: limit }, step, length, width, [0, 1]),
    ];
  });
  const marked = swings.map((swing) => columnOfStep(swing.step, length, width));
  const marks = Array.from({ length: width }, (_, column) =>
    marked.includes(column) ? run("▲", { color: "magenta" }) : gap(1),
  );
  const swing = swings.find((one) => one.step === step);
  const news = swing
    ? `a swing here, ${describeSwing(swing, sides)}`
    : `▲ swung most at step ${swings.map((one) => one.step).join(", ")}`;
  return (
    <Box flexDirection="column" flexShrink={0}>
      <Heading title={swings.length > 0 ? `Chances to win: ${news}` : "Chances to win"} />
      <TextRows rows={[...rows, [gap(nameWidth + FIGURE_WIDTH), ...marks]]} />
    </Box>
  );
}
