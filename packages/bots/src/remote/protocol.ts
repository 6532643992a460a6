import { isContainer } from "@turnlog/base";
import type { Tagged } from "@turnlog/engine";
import { quoted } from "../play/endings.ts";
import type { RemoteEnd, RemoteStart, RemoteTurn } from "../play/player.ts";

const PROTOCOL = 1;

export interface StartMessage extends Omit<RemoteStart, "game"> {
  readonly type: "start";
  readonly protocol: number;
  readonly game: string;
  readonly rulesVersion: number;
}

/** What a remote bot is sent. */
export type Message = StartMessage | ({ readonly type: "turn" } & RemoteTurn) | ({ readonly type: "end" } & RemoteEnd);

export function startMessage({ game, player, players, teams, botSeed }: RemoteStart): StartMessage {
  const { name, rulesVersion } = game;
  return { type: "start", protocol: PROTOCOL, game: name, rulesVersion, player, players, teams, botSeed };
}

/** Throws, with the reason for a forfeit, unless this is the reply to `start`. */
export function assertReady(reply: unknown): void {
  if (isContainer(reply) && reply.ready === true) return;
  throw new Error(`It answered "start" with ${quoted(reply)}, not {"ready":true}.`);
}

/** The command that a reply to a turn names. Throws, with the reason for a forfeit, if it names none. */
export function commandIn(reply: unknown, id: number, legal: readonly Tagged[]): unknown {
  const wrong = (problem: string): Error => new Error(`It answered ${quoted(reply)}, ${problem}.`);
  if (!isContainer(reply) || reply.id !== id) throw wrong(`which lacks the turn's "id":${id}`);
  // Many languages write a field that is not set as null.
  const [command, index] = [reply.command ?? undefined, reply.index ?? undefined];
  if ((command === undefined) === (index === undefined)) throw wrong('which must have either "command" or "index"');
  if (command !== undefined) return command;
  if (typeof index === "number" && Number.isInteger(index) && index >= 0 && index < legal.length) return legal[index];
  throw wrong(`but "index" must be a whole number from 0 to ${legal.length - 1}`);
}
