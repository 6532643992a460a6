import { fileURLToPath } from "node:url";

/** The command line, as a user runs it. */
export const BIN: string = fileURLToPath(new URL("bin/turnlog.js", import.meta.resolve("turnlog/package.json")));
