// What it takes to open a record and show a state, as `#record/reading`. `show` starts sooner without the rest.

export { RecordError } from "./errors.ts";
export { hashState } from "./format/hash.ts";
export { changesAt } from "./inspect/changes.ts";
export { changesByEvent } from "./inspect/event-changes.ts";
export { collect, inspectionLens } from "./inspect/scan.ts";
export { scanValues } from "./inspect/values.ts";
export { RecordIndex } from "./record-index.ts";
export { RecordTimeline } from "./record-timeline.ts";
export { openSource } from "./source.ts";
export { briefly } from "./verify/difference.ts";
