import { messageOf } from "@turnlog/base";
import { connect, type ServerConnection, ServerError } from "@turnlog/client";
import { useEffect, useState } from "react";
import type { Methods, ParamsOf, ResultOf } from "../protocol.ts";
import { Store } from "./store.ts";

/** The page's one connection to its server. It opens when it is first needed, which in an exported page is never. */
class Server extends Store {
  /** Whether the connection has dropped, and is not back yet. */
  isLost = false;
  #isClosed = false;
  #opened: ServerConnection | undefined;

  get connection(): ServerConnection {
    if (this.#opened) return this.#opened;
    this.#opened = connect(new URL("rpc", location.href).href);
    this.#opened.watch((state) => {
      this.isLost = state !== "open";
      this.#isClosed = state === "closed";
      this.changed();
    });
    return this.#opened;
  }

  /** These calls do no harm if they run twice, so one that is lost with the connection is made again. */
  async call<Name extends keyof Methods>(method: Name, params: ParamsOf<Name>): Promise<ResultOf<Name>> {
    try {
      return await this.connection.call<ResultOf<Name>>(method, params);
    } catch (error) {
      if (this.isLost && !this.#isClosed && error instanceof ServerError && error.code === undefined) {
        await this.until(() => !this.isLost);
        return this.call(method, params);
      }
      throw error;
    }
  }
}

export const server = new Server();

/** Why a call failed, in a player's words. */
export function problemOf(error: unknown): string {
  const isGone = error instanceof ServerError && error.code === -32001;
  return isGone
    ? "This server has no such match. It may have been closed, or the link may be cut short."
    : messageOf(error);
}

/** A call's result, or why there is none. When its parameters change, the last result stays until the next is here. */
export function useCall<Name extends keyof Methods>(
  method: Name,
  params: ParamsOf<Name>,
): { result?: ResultOf<Name>; problem?: string } {
  const [reply, setReply] = useState<{ result?: ResultOf<Name>; problem?: string }>({});
  const text = JSON.stringify(params);
  useEffect(() => {
    let isWanted = true;
    server.call(method, JSON.parse(text)).then(
      (result) => isWanted && setReply({ result }),
      (error) => isWanted && setReply(({ result }) => ({ result, problem: problemOf(error) })),
    );
    return () => {
      isWanted = false;
    };
  }, [method, text]);
  return reply;
}
