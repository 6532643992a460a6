/**
 * The games that come with turnlog.
 * @packageDocumentation
 */

import type { Game } from "turnlog";

/** Every built-in game. */
export const builtInGames: readonly Game[] = [];
