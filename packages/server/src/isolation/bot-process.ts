// The process in which the bots of some matches think, one at a time.

import { messageOf } from "@turnlog/base";
import { answerMessages, type Message, type StartMessage } from "@turnlog/bots/internal";
import type { Bot, Game } from "@turnlog/engine";
import { loadLocalBot } from "@turnlog/loader";
import type { BotRequest, BotResponse } from "./bot-processes.ts";
import { loadGames } from "./load-games.ts";
import { LOADING_MS, Parent } from "./parent.ts";

/** A bot that is late is refused when it answers. One that never does is stopped so much later. */
const GRACE_MS = 1000;

let games: Promise<Map<string, Game>>;
const bots = new Map<string, Promise<Bot>>();
const channels = new Map<number, ReturnType<typeof answerMessages>>();

const parent = new Parent<BotRequest, BotResponse>((request) => {
  if ("load" in request) games = loadGames(request.load);
  else if ("close" in request) channels.delete(request.close);
  else answer(request.channel, request.spec, request.message).then((response) => parent.send(response));
});
process.on("unhandledRejection", () => {});

async function answer(channel: number, spec: string, message: Message): Promise<BotResponse> {
  const answerMessage = channels.get(channel) ?? answerMessages((start) => load(spec, start));
  channels.set(channel, answerMessage);
  parent.limitTo(message.type === "turn" ? (message.deadlineMs ?? 0) + GRACE_MS : LOADING_MS);
  try {
    return { reply: await answerMessage(message) };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}

/** A module is loaded once for each seat, so that no instance sees two seats of one match. */
async function load(spec: string, { game: name, player, players }: StartMessage): Promise<[Game, Bot]> {
  const game = (await games).get(name);
  if (!game) throw new Error(`The game "${name}" is no longer at hand.`);
  const key = JSON.stringify([name, spec, player]);
  const bot = bots.get(key) ?? loadLocalBot(game, spec, players);
  bots.set(key, bot);
  return [game, await bot];
}
