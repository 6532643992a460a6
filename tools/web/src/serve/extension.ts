// What the server's workers load for `turnlog web`.

import type { Extension } from "@turnlog/server/internal";
import { gallery, preview, summaries } from "./lobby-questions.ts";
import { download, prompt, recordReplay, replay } from "./match-questions.ts";
import { screenOf } from "./screen.ts";

const extension: Extension = {
  questions: [gallery, preview, summaries, prompt, replay, recordReplay, download],
  extendUpdate: (replica, seen, { edition }) => ({ screen: screenOf(replica, seen, edition) }),
};

export default extension;
