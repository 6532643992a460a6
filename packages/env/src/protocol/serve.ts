import type { Writable } from "node:stream";
import { InputError, messageOf } from "@turnlog/base";
import { RuleError } from "@turnlog/engine";
import { IllegalActionError, OpponentError } from "../errors.ts";
import { clientAgent } from "./client-agent.ts";
import { type EnvReply, FrameEncoder, readFrames, type WireFrame } from "./frames.ts";
import { PROTOCOL, parseRequest } from "./requests.ts";
import { type DrawScene, EnvSession } from "./session.ts";

/** What the command line lends to the protocol. */
interface Host {
  readonly input: AsyncIterable<Buffer>;
  readonly output: Writable;
  /** turnlog's version. */
  readonly version: string;
  readonly draw: DrawScene;
  /** The lines of a stack that lie in a game's own code. */
  framesOf(thrown: unknown): string;
}

/** Answers each frame of the input with one of its own, until the input ends. */
export async function serveEnv({ input, output, version, draw, framesOf }: Host): Promise<void> {
  const frames = readFrames(input);
  const encoder = new FrameEncoder();
  const send = (reply: EnvReply): Promise<unknown> => new Promise((sent) => output.write(encoder.encode(reply), sent));
  const agent = clientAgent(async (question) => {
    await send(question);
    return (await frames.next()).value ?? undefined;
  });
  let session: EnvSession | undefined;

  async function answer({ json, body }: WireFrame): Promise<EnvReply> {
    const request = parseRequest(json);
    if (request.type !== "open") {
      if (!session) throw new InputError('The first request is "open".');
      return session.answer(request, body);
    }
    if (session) throw new InputError("A game is open already. Start another process for another.");
    session = await EnvSession.open(request, agent, draw);
    return session.describe();
  }

  const refuse = (error: unknown): EnvReply => {
    const stack = error instanceof RuleError ? framesOf(error.cause) : undefined;
    return { message: { type: "error", code: codeOf(error), message: messageOf(error), stack } };
  };
  // It is text, so that a client can tell this program from any other, and from a version that it cannot follow.
  output.write(`turnlog env ${PROTOCOL} ${version}\n`);
  try {
    for await (const frame of frames) await send(await answer(frame).catch(refuse));
  } finally {
    await session?.close();
  }
}

function codeOf(error: unknown): string {
  if (error instanceof IllegalActionError) return "illegal-action";
  if (error instanceof InputError) return "bad-input";
  if (error instanceof OpponentError) return "opponent";
  return error instanceof RuleError ? "rule" : "failed";
}
