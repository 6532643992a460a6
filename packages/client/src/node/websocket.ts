import { WebSocket } from "ws";

/** Node 20 has no WebSocket of its own. */
export const PlatformWebSocket: unknown = class extends WebSocket {
  constructor(url: string) {
    super(url);
    // Closing a connection that is still being made raises an error, after its listeners have been taken away.
    this.on("error", () => {});
  }
};
