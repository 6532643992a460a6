// What turnlog's other packages share with this one, as `#bots`.

export { distinctNames } from "./arena/schedule.ts";
export { Standings } from "./arena/standings.ts";
export { DEFAULT_MAX_STEPS, fateOf, type Result, Tournament } from "./arena/tournament.ts";
export { type LocalPlayer, startLocally } from "./play/local-player.ts";
export { atMost, Channel } from "./remote/channel.ts";
export { ChannelBot } from "./remote/channel-bot.ts";
export type { Message } from "./remote/protocol.ts";
