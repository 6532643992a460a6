// `#cel` in a browser, where a bundler leaves it out of a page that does not search.

import * as cel from "@marcbachmann/cel-js";
import { RE2JS } from "re2js";

export function loadCel(): typeof cel {
  return cel;
}

export function loadRe2(): typeof RE2JS {
  return RE2JS;
}
