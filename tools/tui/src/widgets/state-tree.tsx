import { formatPath, isContainer, sameJson, shortened } from "@turnlog/base";
import type { BeforeAndAfter, Field, StateOutline } from "@turnlog/presenter";
import type { ReactElement } from "react";
import { DIM, fit, gap, type Look, type Row, restyle, run } from "../text/row.ts";
import { useScroll } from "./list.tsx";
import { useRoom } from "./pane.tsx";
import { Heading, TextRows } from "./text.tsx";

const CHANGED: Look = { color: "yellow", bold: true };
const PREVIEW_LENGTH = 120;

interface StateTreeProps {
  readonly outline: StateOutline;
  readonly states: BeforeAndAfter;
  /** Whether it has the up and down keys. */
  readonly isFocused?: boolean;
}

/** The state as a tree, scrolled to its chosen field. */
export function StateTree({ outline, states, isFocused }: StateTreeProps): ReactElement {
  const { width, height } = useRoom();
  const { fields, chosen } = outline.rows(states);
  const first = useScroll(chosen, height - 1, fields.length, 2);
  const rows = fields.slice(first, first + height - 1).map((field, index) => {
    const isChosen = isFocused && first + index === chosen;
    const row = [run(isChosen ? "›" : " ", CHANGED), ...drawField(field)];
    return isChosen ? restyle(fit(row, width), { inverse: true, dim: false, color: undefined }) : row;
  });
  return (
    <>
      <Heading title={isFocused && fields[chosen] ? `State: ${formatPath(fields[chosen].path)}` : "State"} />
      <TextRows rows={rows} />
    </>
  );
}

function drawField(field: Field): Row {
  const { path, after, isChanged, isOpen, summary, turnover } = field;
  const arrow = isContainer(after) ? (isOpen ? "▾" : "▸") : " ";
  const name = [
    gap(path.length - 1),
    run(`${arrow} `, DIM),
    run(String(path.at(-1)), summary ? DIM : isChanged ? CHANGED : { color: "cyan" }),
  ];
  if (isOpen) return [...name, run(Array.isArray(after) ? ` [${after.length}]` : "", DIM)];
  if (summary) return [...name, run(`: ${summary}`, DIM)];
  if (after === undefined && isContainer(field.before))
    return [...name, run(": ", DIM), run(`−${preview(field.before)}`, CHANGED)];
  if (!turnover) return [...name, run(": ", DIM), ...drawValue(field)];
  const changes = [
    ["−", turnover.gone],
    ["+", turnover.come],
  ] as const;
  const words = changes.map(([sign, items]) => (items.length > 0 ? `${sign}${preview(items)} ` : ""));
  return [...name, run(": ", DIM), run(words.join(""), CHANGED), run(`now ${preview(after)}`, DIM)];
}

/** A value, or `old → new` if it has changed. */
export function drawValue({ before, after }: BeforeAndAfter): Row {
  if (sameJson(before, after)) return [run(preview(after), { dim: isContainer(after) })];
  if (isContainer(before) && isContainer(after)) return [run("… → ", DIM), run(preview(after), CHANGED)];
  return [run(`${isContainer(before) ? "…" : preview(before)} → `, DIM), run(preview(after), CHANGED)];
}

function preview(value: unknown): string {
  if (value === undefined) return "(none)";
  return shortened(JSON.stringify(value), PREVIEW_LENGTH).replace(/([{,])"(\w+)":/g, "$1$2:");
}
