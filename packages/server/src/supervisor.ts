// The part of `#server` that the first process needs, as `#supervisor`. It loads no game, bot or record, so it starts fast.

export { IsolatedServer } from "./isolation/isolated-server.ts";
export type { IsolatedSettings } from "./isolation/protocol.ts";
export { listen } from "./transports/http.ts";
export type { App } from "./transports/http-app.ts";
