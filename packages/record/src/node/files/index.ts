// Reading and writing files with clear errors, as `#files`.

export { GrowingFile } from "./growing-file.ts";
export { readText } from "./read.ts";
export { systemCode, withFile } from "./system-error.ts";
export { assertWritable, isSameFile, writeWhole } from "./write.ts";
