import { Box } from "ink";
import type { ReactElement } from "react";
import type { Key } from "../terminal/keys.ts";
import { DIM, gap, type Look, type Row, run, widthOf } from "../text/row.ts";
import { useRoom } from "./pane.tsx";
import { Spread, TextRows } from "./text.tsx";

/** What some keys do. One list of these serves for handling keys, for the key line and for the help. */
export interface Binding {
  readonly keys: readonly Key[];
  /** Other keys for the same, in the same order. Only the help lists them. */
  readonly aliases?: readonly Key[];
  /** For the key line. Without one, the keys are only in the help. */
  readonly label?: string;
  readonly help: string;
  /** `index` says which of the keys was pressed. Without it the binding is only a hint, for keys handled elsewhere. */
  readonly act?: (index: number) => void;
}

const KEY_LOOK: Look = { color: "cyan", bold: true };
const KEY_NAMES: Readonly<Record<Key, string>> = {
  left: "←",
  right: "→",
  up: "↑",
  down: "↓",
  pageup: "PgUp",
  pagedown: "PgDn",
  home: "Home",
  end: "End",
  enter: "Enter",
  escape: "Esc",
  tab: "Tab",
};
const LISTED_KEYS = 4;
const SEPARATION = 2;

/** Runs the first binding of a key, and says whether there was one. */
export function dispatch(bindings: readonly Binding[], key: Key): boolean {
  for (const { keys, aliases = [], act } of bindings) {
    const index = Math.max(keys.indexOf(key), aliases.indexOf(key));
    if (index < 0 || !act) continue;
    act(index);
    return true;
  }
  return false;
}

/** Gives a pair of keys, such as ← and →, a direction each. */
export function bothWays(move: (direction: -1 | 1) => void): Binding["act"] {
  return (index) => move(index === 0 ? -1 : 1);
}

export function hint(keys: readonly Key[], label: string): Row {
  return [run(nameKeys(keys), KEY_LOOK), run(` ${label}`, DIM)];
}

interface KeyLinesProps {
  readonly bindings: readonly Binding[];
  /** Those that end the last row. */
  readonly always: readonly Binding[];
  readonly rows?: number;
}

/** As many hints as fit, in order. */
export function KeyLines({ bindings, always, rows = 1 }: KeyLinesProps): ReactElement {
  const { width } = useRoom();
  const hints = (list: readonly Binding[]): Row[] =>
    list.flatMap(({ keys, label }) => (label ? [hint(keys, label)] : []));
  const joined = (row: Row, next: Row): Row => (row.length === 0 ? next : [...row, gap(SEPARATION), ...next]);
  const end = hints(always).reduce(joined, []);
  const lines: Row[] = [[]];
  for (const next of hints(reachable(bindings))) {
    const longer = joined(lines[lines.length - 1], next);
    const room = lines.length === rows ? width - widthOf(end) - SEPARATION : width;
    if (widthOf(longer) <= room) lines[lines.length - 1] = longer;
    else if (lines.length < rows) lines.push(next);
  }
  while (lines.length < rows) lines.push([]);
  return (
    <>
      <TextRows rows={lines.slice(0, -1)} />
      <Spread left={lines[rows - 1]} right={end} />
    </>
  );
}

/** Every binding with its help, in two columns if one would have more than `rows`. */
export function KeyTable({
  bindings,
  rows,
}: {
  readonly bindings: readonly Binding[];
  readonly rows: number;
}): ReactElement {
  const all = reachable(bindings);
  const half = all.length <= rows ? all.length : Math.ceil(all.length / 2);
  const columns = [all.slice(0, half), all.slice(half)].filter(({ length }) => length > 0);
  return (
    <Box columnGap={3} overflow="hidden">
      {columns.map((column, index) => (
        <Box key={index} columnGap={1} flexShrink={0}>
          <TextRows
            rows={column.map(({ keys, aliases = [] }) => [
              run(`${nameKeys(keys)} ${nameKeys(aliases)}`.trim(), KEY_LOOK),
            ])}
          />
          <TextRows rows={column.map(({ help }) => [run(help)])} />
        </Box>
      ))}
    </Box>
  );
}

/** Without the keys that an earlier binding has taken. */
function reachable(bindings: readonly Binding[]): Binding[] {
  return bindings.flatMap((binding, index): Binding[] => {
    const taken = bindings.slice(0, index).flatMap(({ keys }) => keys);
    const keys = binding.keys.filter((key) => !taken.includes(key));
    if (keys.length > 0) return [{ ...binding, keys }];
    return binding.aliases ? [{ ...binding, keys: binding.aliases, aliases: [], label: undefined }] : [];
  });
}

function nameKeys(keys: readonly Key[]): string {
  const names = keys.map((key) => KEY_NAMES[key] ?? key);
  if (names.every((name) => "←→↑↓".includes(name)) && names.length > 2) return names.join("");
  return names.length > LISTED_KEYS ? `${names[0]}…${names.at(-1)}` : names.join("/");
}
