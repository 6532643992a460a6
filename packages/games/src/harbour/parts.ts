import type { CommandOf } from "@turnlog/kit";
import { cardParts } from "./cards.ts";
import * as events from "./events.ts";
import { decks } from "./state.ts";
import { turnParts } from "./turn.ts";

export const parts = { decks, ...events, ...turnParts, ...cardParts };

export type Command = CommandOf<typeof parts>;
