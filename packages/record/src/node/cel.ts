// `#cel` in Node. The libraries are loaded on first use, because most commands never search.

import { createRequire } from "node:module";
import type * as Cel from "@marcbachmann/cel-js";
import type { RE2JS } from "re2js";

export function loadCel(): typeof Cel {
  return createRequire(import.meta.url)("@marcbachmann/cel-js");
}

export function loadRe2(): typeof RE2JS {
  return createRequire(import.meta.url)("re2js").RE2JS;
}
