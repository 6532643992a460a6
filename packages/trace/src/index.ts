// Decides a recorded step again with probes in the author's code, to show which lines ran and what they made.

export { BranchCoverage } from "./coverage.ts";
export { blocksWorthShowing, everyBlock } from "./fold.ts";
export { debugStep } from "./inspect.ts";
export { TraceOutline } from "./outline.ts";
export { placeNames, rowsOf, type TraceRow } from "./rows.ts";
export { type Trace, traceStep } from "./trace.ts";
export { descend } from "./tree.ts";
