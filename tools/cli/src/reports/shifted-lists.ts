import { type Change, formatPath, isContainer } from "@turnlog/base";

/**
 * Taking a card from a hand changes every place after it. For reading, the end of a list of plain values that grew or
 * shrank becomes one change: `hand[1…3]`, from `[7,8,9]` to `[8,9]`.
 */
export function joinShiftedLists(changes: readonly Change[]): Change[] {
  const runs: Change[][] = [];
  for (const change of changes) {
    const run = runs.at(-1);
    if (run && areNeighbours(run[run.length - 1], change)) run.push(change);
    else runs.push([change]);
  }
  return runs.flatMap((run) => (run.length > 1 && isAddedOrRemoved(run[run.length - 1]) ? [joined(run)] : run));
}

function areNeighbours(first: Change, second: Change): boolean {
  const index = first.keys.at(-1);
  if (
    typeof index !== "number" ||
    [first, second].some(({ before, after }) => isContainer(before) || isContainer(after))
  ) {
    return false;
  }
  return second.path === formatPath(first.keys.with(-1, index + 1));
}

function isAddedOrRemoved({ before, after }: Change): boolean {
  return before === undefined || after === undefined;
}

function joined(run: readonly Change[]): Change {
  const keys = run[0].keys.slice(0, -1);
  const side = (name: "before" | "after"): unknown => {
    const values = run.map((change) => change[name]).filter((value) => value !== undefined);
    return values.length > 0 ? values : undefined;
  };
  const range = `[${run[0].keys.at(-1)}…${run[run.length - 1].keys.at(-1)}]`;
  return { path: formatPath(keys) + range, keys, before: side("before"), after: side("after") };
}
