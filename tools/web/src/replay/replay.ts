import { InputError } from "@turnlog/base";
import { introOf, seatLabelsOf } from "@turnlog/client/internal";
import { hasSecrets, type Viewer } from "@turnlog/engine";
import type { Judge } from "@turnlog/presenter";
import type { Timeline } from "@turnlog/record";
import type { Replay, Track } from "../page-data.ts";
import { trackOf } from "./track.ts";

/** The most data in a page, in MiB before packing. A browser must hold it all. */
const MAX_PAGE_MIB = 256;

/** A replay, and what its maker should be told about it. The warnings may quote secrets, and are not for the page. */
export interface BuiltReplay {
  readonly replay: Replay;
  readonly warnings: readonly string[];
}

/** A match as a viewer may see it. For `"all"`, a game with secrets is also drawn for each seat and the public. */
export function replayOf(timeline: Timeline, viewer: Viewer, judge?: Judge): BuiltReplay {
  const { game, record } = timeline;
  const { names } = record.header;
  const warnings: string[] = [];
  let room = MAX_PAGE_MIB * 2 ** 20;
  // Beside the full view, every track has every step, so that one can switch between them.
  const skipsUnseen = viewer !== "all";
  const build = (viewer: Viewer, isDetailed: boolean): Track | undefined => {
    const built = trackOf(timeline, { viewer, isDetailed, skipsUnseen, room, judge });
    room -= built?.size ?? 0;
    return built?.track;
  };

  const detailed = build(viewer, true);
  const first = detailed ?? build(viewer, false);
  if (!first) throw new InputError(`${record.file} is too long for a page: it passes ${MAX_PAGE_MIB} MiB.`);
  if (!detailed) warnings.push(`To stay within ${MAX_PAGE_MIB} MiB, the page has the scenes but not the states.`);

  const tracks = [first];
  const others: Viewer[] = detailed && viewer === "all" && hasSecrets(game) ? [...names.keys(), "public"] : [];
  try {
    for (const other of others) {
      const track = build(other, true);
      if (!track) throw new InputError(`They would take it past ${MAX_PAGE_MIB} MiB.`);
      tracks.push(track);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warnings.push(`The page lacks some seats' views. ${error.message}`);
  }

  const clock = game.controls?.clock;
  const realSpeed = clock?.realTime ? 1000 / clock.ms : undefined;
  return { replay: { game: introOf(game), seats: seatLabelsOf(game, names), realSpeed, tracks }, warnings };
}
