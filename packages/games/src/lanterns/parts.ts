import type { CommandOf, EventOf, FlowEvent } from "@turnlog/kit";
import { burst, fell, hurt, laid, resigned, stepped, tallied } from "./events.ts";
import { mud, night, stocks } from "./fog.ts";
import { buryKeg, move, resign, strike, wait } from "./orders.ts";

export const parts = {
  ...{ night, mud, stocks },
  ...{ stepped, hurt, fell, laid, burst, tallied, resigned },
  ...{ move, strike, buryKeg, wait, resign },
};

export type Command = CommandOf<typeof parts>;
export type Event = EventOf<typeof parts> | FlowEvent<"main">;
