// What the other workspaces share with this one. Users cannot import it.

export { type Ended, fateOf, isDraw, leaversOf, type MatchResult } from "./arena/result.ts";
export { distinctNames } from "./arena/schedule.ts";
export { Standings } from "./arena/standings.ts";
export { DEFAULT_MAX_STEPS, Tournament } from "./arena/tournament.ts";
export { baseOf, botNamesOf, defaultBotOf, improverOn, includedBot, innermostSpec, isIncluded } from "./included.ts";
export { type Baseline, playBaselines } from "./learning/baselines.ts";
export { viewEncoderFor } from "./learning/sample-views.ts";
export { DEFAULT_TRAINING_MS } from "./learning/train.ts";
export { BotLoop, type LoopSettings, type Seats } from "./play/bot-loop.ts";
export { botFailure, forfeitOf, quoted } from "./play/endings.ts";
export { leave, type MatchKeeper, PlainKeeper } from "./play/keeper.ts";
export { isFault, type LocalPlayer, startLocally } from "./play/local-player.ts";
export { assertBotsStart, type JoiningBot, startBot } from "./play/seated-bots.ts";
export { botSeedOf } from "./play/turn.ts";
export { envelopeOf } from "./policy/envelope.ts";
export { policyJudge } from "./policy/policy.ts";
export type { Judge } from "./policy/value.ts";
export { answerMessages } from "./remote/answer-messages.ts";
export { Channel } from "./remote/channel.ts";
export { ChannelBot } from "./remote/channel-bot.ts";
export type { Message, StartMessage } from "./remote/protocol.ts";
export { parseSpec, splitBots } from "./specs.ts";
export { ClusteredMean } from "./statistics/clustered-mean.ts";
