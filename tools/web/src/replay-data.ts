import type { Color } from "turnlog";

/**
 * How to get one JSON value from the last: `[value]` replaces it, `[]` removes it,
 * and an object holds a delta for each part that changed. A list's new `length` is such a part.
 */
export type Delta = [unknown?] | { readonly [key: string]: Delta };

/** One step, as the page shows it. */
export interface Frame {
  readonly player: number;
  /** Absent if the viewer may not see it. */
  readonly command?: string;
  readonly events: readonly string[];
  /** From the picture before the step to the one after. Absent if they are the same. */
  readonly delta?: Delta;
}

/** All that an exported page knows of its match. */
export interface ReplayData {
  readonly game: string;
  /** Whose eyes it is seen through, or with what seed it was played. */
  readonly caption: string;
  readonly seats: readonly { readonly name: string; readonly label: string; readonly color: Color }[];
  /** Whether the pictures are scenes. Otherwise the game draws none, and they are its states. */
  readonly hasScenes: boolean;
  /** The picture at step 0. */
  readonly start: unknown;
  readonly frames: readonly Frame[];
  readonly ending: string;
}
