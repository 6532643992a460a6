import { counted, InputError, yieldToEventLoop } from "@turnlog/base";
import type { Agent } from "../agent.ts";
import { actionsIn, type EnvReply, type WireFrame } from "./frames.ts";
import { parseRequest } from "./requests.ts";

interface Question {
  readonly observation: Float32Array;
  readonly mask: Uint8Array;
  resolve(action: number): void;
  reject(error: unknown): void;
}

/** Sends a frame, and waits for the next that comes. */
export type Exchange = (reply: EnvReply) => Promise<WireFrame | undefined>;

/** An agent that lives in the client. All the questions that come up together go to it in one frame. */
export function clientAgent(exchange: Exchange): Agent {
  const waiting: Question[] = [];
  let isAsking = false;
  async function askAll(): Promise<void> {
    isAsking = true;
    while (waiting.length > 0) {
      await yieldToEventLoop();
      const questions = waiting.splice(0);
      await ask(exchange, questions).catch((error: unknown) => {
        for (const { reject } of questions) reject(error);
      });
    }
    isAsking = false;
  }
  return (observation, mask) =>
    new Promise((resolve, reject) => {
      waiting.push({ observation, mask, resolve, reject });
      if (!isAsking) void askAll();
    });
}

async function ask(exchange: Exchange, questions: readonly Question[]): Promise<void> {
  const arrays = [...questions.map(({ observation }) => observation), ...questions.map(({ mask }) => mask)];
  const answer = await exchange({ message: { type: "ask", rows: questions.length }, arrays });
  const actions = answer && parseRequest(answer.json).type === "answer" ? actionsIn(answer.body) : undefined;
  if (actions?.length !== questions.length) {
    throw new InputError(`This "ask" needs an "answer" with ${counted(questions.length, "action")}.`);
  }
  for (const [row, { resolve }] of questions.entries()) resolve(actions[row]);
}
