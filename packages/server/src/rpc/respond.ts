import { MAX_BATCH_REPLY_LENGTH } from "../limits.ts";
import { RpcError } from "./errors.ts";
import { batchReply, errorReply, resultReply } from "./replies.ts";
import type { Call, Request } from "./requests.ts";

/** The text to send back, or `undefined` for none. It is a promise only if a method has to wait. */
export type Reply = string | undefined | Promise<string>;

/** What stands behind the protocol for one call: how to run it, and what to tell the client if that throws. */
export type Service = (call: Call) => {
  run(): object | Promise<object>;
  explain(thrown: unknown): RpcError;
};

/** Starts one request. */
export function answer(request: Request, service: Service): Reply {
  if ("error" in request) return errorReply(request.error, request.id);
  const { id } = request;
  const { run, explain } = service(request);
  try {
    const result = run();
    if (!(result instanceof Promise)) return id === undefined ? undefined : resultReply(id, result);
    const reply = result
      .then((late) => resultReply(id ?? "null", late))
      .catch((thrown) => errorReply(explain(thrown), id));
    return id === undefined ? undefined : reply;
  } catch (thrown) {
    const error = explain(thrown);
    return id === undefined ? undefined : errorReply(error, id);
  }
}

/** Has `start` start each request of a batch in order, and gives their replies. */
export function answerEach(requests: readonly Request[], start: (request: Request, index: number) => Reply): Reply[] {
  let length = 0;
  return requests.map((request, index) => {
    const reply = start(length > MAX_BATCH_REPLY_LENGTH ? turnedAway(request) : request, index);
    if (typeof reply === "string") length += reply.length;
    return reply;
  });
}

/** The reply to a batch, once those to all its requests are there. */
export function joinReplies(replies: readonly Reply[]): Reply {
  if (replies.every((reply) => typeof reply !== "object")) return batchReply(replies);
  return Promise.all(replies).then((late) => batchReply(late) ?? "[]");
}

function turnedAway(request: Request): Request {
  if (request.id === undefined) return request;
  const reason = "The replies to this batch have grown too large, so this request was not run. Send it again.";
  return { id: request.id, error: new RpcError("limitExceeded", reason) };
}
