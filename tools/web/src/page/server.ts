import { useEffect, useState } from "react";
import type { Viewer } from "turnlog";
import { RpcSocket, type Update as ServerUpdate, type SocketListener } from "#client";
import { messageOf } from "#engine";
import type { Methods, ParamsOf, ResultOf, Screen } from "../protocol.ts";
import { Store } from "./store.ts";

/** These would do their work twice if they were sent again after a dropped connection. */
const NOT_REPEATABLE: readonly (keyof Methods)[] = ["start", "undo"];
const RETRY_MS = 3000;

export type Update = ServerUpdate & { readonly match: string; readonly screen: Screen };

interface Follower {
  onUpdate(update: Update): void;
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
    const socket = this.#socket;
    let [viewer, revision]: [Viewer?, number?] = [];
    let retry: ReturnType<typeof setTimeout> | undefined;
    const fail = (error: Error): void => {
      follower.onEnd(error);
      // The game's author may be about to mend its file.
      revision = undefined;
      retry = setTimeout(onOpen, RETRY_MS);
    };
    const onOpen = (): void => {
      clearTimeout(retry);
      if (socket.status !== "open") return;
      socket.send<{ player: Viewer }>("subscribe", { ...seated, sinceRevision: revision }, false, (error, reply) => {
        if (!socket.listeners.has(listener) || socket.status !== "open") return;
        viewer = reply?.player;
        if (error) fail(error);
      });
    };
    const listener = listenerWith({
      onOpen,
      onNotification(method: string, params: Update & { error: Error }) {
        if (params.match !== seated.match || params.player !== viewer) return;
        if (method !== "update") return fail(new Error(params.error.message));
        revision = params.revision;
        follower.onUpdate(params);
      },
    });
    socket.listeners.add(listener);
    onOpen();
    return () => {
      clearTimeout(retry);
      socket.listeners.delete(listener);
      if (socket.status === "open") socket.send("unsubscribe", seated, false, () => {});
    };
  }

  get #socket(): RpcSocket {
    if (this.#opened) return this.#opened;
    const setLost = (isLost: boolean) => (): void => {
      this.isLost = isLost;
      this.changed();
    };
    this.#opened = new RpcSocket(new URL("rpc", location.href).href);
    this.#opened.listeners.add(listenerWith({ onOpen: setLost(false), onDrop: setLost(true) }));
    return this.#opened;
  }
}

function listenerWith(handlers: Partial<SocketListener>): SocketListener {
  return { onOpen() {}, onDrop() {}, onClose() {}, onNotification() {}, ...handlers };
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
