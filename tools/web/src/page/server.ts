import { messageOf } from "@turnlog/base";
import { MatchFollower, RpcSocket, type Update as ServerUpdate } from "@turnlog/client/internal";
import { useEffect, useState } from "react";
import type { Methods, ParamsOf, ResultOf, Screen } from "../protocol.ts";
import { Store } from "./store.ts";

/** These would do their work twice if they were sent again after a dropped connection. */
const NOT_REPEATABLE: readonly (keyof Methods)[] = ["start", "undo"];

export type ScreenUpdate = ServerUpdate & { readonly match: string; readonly screen: Screen };

interface Follower {
  onUpdate(update: ScreenUpdate): void;
  onEnd(error: Error): void;
}

/** The page's one connection to its server. It opens when it is first needed, which in an exported page is never. */
class Server extends Store {
  /** Whether the connection has dropped, and is not back yet. */
  isLost = false;
  #opened: RpcSocket | undefined;

  call<Name extends keyof Methods>(method: Name, params: ParamsOf<Name>): Promise<ResultOf<Name>> {
    return this.#socket.call(method, params, !NOT_REPEATABLE.includes(method));
  }

  /** Subscribes to a match, and again after a drop or an error, until the function that it returns is called. */
  follow(seated: { match: string; token: string }, follower: Follower): () => void {
    const subscription = new MatchFollower<ScreenUpdate>(this.#socket, seated, {
      onUpdate: follower.onUpdate,
      onError(error) {
        follower.onEnd(error);
        // The game's author may be about to mend its file.
        return "start-over";
      },
    });
    return () => subscription.close();
  }

  get #socket(): RpcSocket {
    if (this.#opened) return this.#opened;
    const setLost = (isLost: boolean) => (): void => {
      this.isLost = isLost;
      this.changed();
    };
    this.#opened = new RpcSocket(new URL("rpc", location.href).href);
    this.#opened.listeners.add({ onOpen: setLost(false), onDrop: setLost(true), onClose() {}, onNotification() {} });
    return this.#opened;
  }
}

export const server = new Server();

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
      (error) => isWanted && setReply(({ result }) => ({ result, problem: messageOf(error) })),
    );
    return () => {
      isWanted = false;
    };
  }, [method, text]);
  return reply;
}
