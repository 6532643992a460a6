// `#cel` in Node.

import { createRequire } from "node:module";
import type * as Cel from "@marcbachmann/cel-js";

/** The library is loaded on first use, because most commands never search and would only start more slowly. */
export function loadCel(): typeof Cel {
  return createRequire(import.meta.url)("@marcbachmann/cel-js");
}
