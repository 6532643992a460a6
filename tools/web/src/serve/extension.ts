// What `turnlog web` changes about the server. The process that runs the rules loads this file.

import { type Extension, METHODS, type Method } from "@turnlog/server/internal";
import type { Methods } from "../protocol.ts";
import { games, preview, summaries } from "./lobby-methods.ts";
import { download, log, play, prompt, replay, resign, undo } from "./match-methods.ts";
import { screenOf } from "./screen.ts";
import { SeatFiles } from "./seat-files.ts";
import { seatingMethods } from "./seating-methods.ts";

export default function extension({ dir }: { dir: string }): Extension {
  const files = new SeatFiles(dir);
  const { subscribe, unsubscribe } = METHODS;
  const lobby = { games, preview, summaries, ...seatingMethods(files) };
  const match = { log, prompt, play, undo: undo(files), resign, replay: replay(files), download: download(files) };
  return {
    // The server's `create`, `fork` and `record` are left out: they would give away a host's token, or the seed.
    methods: { subscribe, unsubscribe, ...({ ...lobby, ...match } satisfies Record<keyof Methods, Method>) },
    extendUpdate: (open, viewer, from) => ({ screen: screenOf(open, viewer, from, files.read(open.id)) }),
    hasEmptySeat: (open) => files.read(open.id).invitations.some(({ takenBy }) => !takenBy),
  };
}
