// What the server's workers load for `turnlog web`.

import type { Extension } from "@turnlog/server/internal";
import { gallery, preview, summaries } from "./lobby-questions.ts";
import { download, log, prompt, recordReplay, replay } from "./match-questions.ts";
import { screenOf } from "./screen.ts";

const extension: Extension = {
  questions: [gallery, preview, summaries, log, prompt, replay, recordReplay, download],
  extendUpdate: (replica, seen, from, { edition }) => ({ screen: screenOf(replica, seen, from, edition) }),
};

export default extension;
