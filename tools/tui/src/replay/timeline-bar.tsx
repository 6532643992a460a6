import { countUpTo, type ReplayController } from "@turnlog/presenter";
import type { ReactElement } from "react";
import { DIM, run } from "../text/row.ts";
import { useRoom } from "../widgets/pane.tsx";
import { TextRow } from "../widgets/text.tsx";

/** The last step of those that a column stands for. Each column has a step, and each step a column. */
export function stepAtColumn(column: number, length: number, width: number): number {
  return Math.ceil(((column + 1) * (length + 1)) / width) - 1;
}

export function columnOfStep(step: number, length: number, width: number): number {
  return step === length && step > 0 ? width - 1 : Math.floor((step * width) / (length + 1));
}

/** The autoplay's speed, and the match from end to end with its differences and hits. */
export function TimelineBar({ replay }: { readonly replay: ReplayController }): ReactElement {
  const { viewpoint, autoplay, differences, search } = replay;
  const { step, length } = viewpoint;
  const speed = run(`${autoplay.isOn ? "▸" : "‖"} ${autoplay.speed}/s `, { dim: !autoplay.isOn });
  const width = useRoom().width - speed.width;
  const flags = [
    { steps: differences.steps, sign: run("!", { color: "red", bold: true }) },
    { steps: search.hits, sign: run("◆", { color: "green" }) },
  ];
  const head = columnOfStep(step, length, width);
  const bar = Array.from({ length: width }, (_, column) => {
    const [after, through] = [stepAtColumn(column - 1, length, width), stepAtColumn(column, length, width)];
    const flag = flags.find(({ steps }) => countUpTo(steps, through) > countUpTo(steps, after));
    if (column === head) return run("●", flag?.sign.look ?? { color: "cyan", bold: true });
    return flag?.sign ?? (column < head ? run("━", { color: "cyan" }) : run("─", DIM));
  });
  return <TextRow row={[speed, ...bar]} />;
}
