// `#cel` in a browser, where a bundler leaves it out of a page that does not search.

import * as cel from "@marcbachmann/cel-js";

export function loadCel(): typeof cel {
  return cel;
}
