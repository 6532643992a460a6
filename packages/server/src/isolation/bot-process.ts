// The process in which the bots of some matches think, one at a time.

import { messageOf } from "@turnlog/base";
import { type BotQuestion, LocalBotHost } from "../bots/bot-host.ts";
import type { BotOrder, BotReport } from "./bot-process-host.ts";
import { loadGames } from "./load-games.ts";
import { LOADING_MS, Parent } from "./parent.ts";

/** A bot that is late is refused when it answers. One that never does is stopped so much later. */
const GRACE_MS = 1000;

let host: Promise<LocalBotHost>;

const parent = new Parent<BotOrder, BotReport>((order) => {
  if ("load" in order) host = loadGames(order.load).then((games) => new LocalBotHost(games));
  else if ("dismiss" in order) host.then((bots) => bots.dismiss(order.dismiss));
  else answer(order.ask).then((report) => parent.send(report));
});
process.on("unhandledRejection", () => {});

async function answer(question: BotQuestion): Promise<BotReport> {
  try {
    const bots = await host;
    parent.limitTo(LOADING_MS);
    if (question.start) await bots.load(question, question.start.players);
    parent.limitTo(question.turn.deadlineMs + GRACE_MS);
    return { answer: await bots.ask(question) };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}
