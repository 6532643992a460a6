// Reading and writing files, with errors that name the cause.

export { GrowingFile } from "./growing-file.ts";
export { readText } from "./read.ts";
export { systemCode, withFile } from "./system-error.ts";
export {
  assertWritable,
  type Inode,
  isSameFile,
  isSameInode,
  type WriteOptions,
  writeText,
  writeWhole,
} from "./write.ts";
