// What turnlog's other packages share with this one, as `#record`.

export { readText } from "./files/read.ts";
export { systemCode, withFile } from "./files/system-error.ts";
export { assertWritable, isSameFile, writeWhole } from "./files/write.ts";
export { isTagged } from "./format/decode.ts";
export { hashState } from "./format/hash.ts";
export { RecordIndex } from "./record-index.ts";
export { insidesOf, RecordTimeline } from "./record-timeline.ts";
export { openSource, type RecordSource } from "./source.ts";
