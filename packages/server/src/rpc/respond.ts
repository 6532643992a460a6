import { MAX_BATCH_REPLY_LENGTH } from "../limits.ts";
import { RpcError } from "./errors.ts";
import { errorReply, resultReply } from "./replies.ts";
import { type Call, type Request, readRequests } from "./requests.ts";

/** The text to send back, or `undefined` for none. It is a promise only if a method has to wait. */
export type Reply = string | undefined | Promise<string>;

/** What stands behind the protocol: for each call, how to run it, and what to tell the client if that throws. */
export type Service = (call: Call) => {
  run(): object | Promise<object>;
  explain(thrown: unknown): RpcError;
};

/** Answers a JSON-RPC 2.0 message. Every request in it has been started, in order, by the time that this returns. */
export function respond(message: string | Uint8Array, service: Service): Reply {
  const requests = readRequests(message);
  return Array.isArray(requests) ? answerBatch(requests, service) : answer(requests, service);
}

function answer(request: Request, service: Service): Reply {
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

function answerBatch(requests: readonly Request[], service: Service): Reply {
  const replies: (string | Promise<string>)[] = [];
  let length = 0;
  for (const request of requests) {
    const reply = answer(length > MAX_BATCH_REPLY_LENGTH ? turnedAway(request) : request, service);
    if (reply !== undefined) replies.push(reply);
    if (typeof reply === "string") length += reply.length;
  }
  if (replies.length === 0) return undefined;
  return replies.every((reply) => typeof reply === "string") ? asList(replies) : Promise.all(replies).then(asList);
}

function turnedAway(request: Request): Request {
  if (request.id === undefined) return request;
  const reason = "The replies to this batch have grown too large, so this request was not run. Send it again.";
  return { id: request.id, error: new RpcError("limitExceeded", reason) };
}

function asList(replies: readonly string[]): string {
  return `[${replies.join(",")}]`;
}
