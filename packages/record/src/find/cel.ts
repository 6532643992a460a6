// `#cel` in a browser, where a bundler leaves it out of a page that does not search.

import * as cel from "@marcbachmann/cel-js";

// A dynamic import gives it a chunk of its own. With it, the chunk of a page would be large enough for a warning.
const { RE2JS } = await import("re2js");

export function loadCel(): typeof cel {
  return cel;
}

export function loadRe2(): typeof RE2JS {
  return RE2JS;
}
