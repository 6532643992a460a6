// What a tool needs to build on the server.
//
// A server is two processes. The first holds the connections and runs no game's code. The second holds the matches and
// runs the rules, and is replaced when one of them hangs. So a tool comes in two parts:
//
//   // In the first process: routes, and who may connect.
//   const extension = { module: new URL("./extension.js", import.meta.url).href, data: { any: "JSON" } };
//   const server = await IsolatedServer.start({ games: ["./game.ts"], withBuiltInGames: true, dir, extension }, warn);
//   const listener = await listen(server, { port, allowsOwnOrigin: true, addRoutes: (app) => app.get("/", page) });
//   await server.reload(); // After a game's file has changed. Matches, connections and subscriptions go on.
//   await listener.closeAfter(() => server.close());
//
//   // In extension.js, which the second process loads: methods, and whatever else runs a game's code.
//   export default (data): Extension => ({
//     // These are all that is served, so leaving one out forbids it.
//     methods: { play: METHODS.play, subscribe: METHODS.subscribe, start: method(schema, (params, context) => …) },
//     extendUpdate: (open, viewer) => ({ scene: sceneOf(open.match.game, open.match.state, viewer) }),
//   });
//
// A method reaches a match through `context.asViewer`, `asPlayer` or `asHost`, which check the token and set its `role`.
// It makes and changes matches only through `context.registry`: `open` (whose tokens it may keep back), `play`, `undo`,
// `tableOf` and `close`. Subscribers, clocks and bots hear of the changes once it has returned.
// - It must be synchronous, and keep no state of its own: what a match needs goes into the `data` given to `open`.
// - Call `registry.allowReplayOf(open)` before going through a whole match, which may take longer than a step is allowed.
// - Run rules before changing a match, not after: a call that fails should have changed nothing.
// A route that needs the rules calls a method, with `server.handle(text, { token })`.

export type { Extension } from "./dispatcher.ts";
export { IsolatedServer } from "./isolation/isolated-server.ts";
export type { IsolatedSettings } from "./isolation/protocol.ts";
export { MAX_TURN_MS } from "./limits.ts";
export { MatchRegistry } from "./matches/match-registry.ts";
export { OpenMatch } from "./matches/open-match.ts";
export { RequestContext } from "./matches/request-context.ts";
export { hashOf, roleOf } from "./matches/tokens.ts";
export { METHODS } from "./methods/index.ts";
export { Count, type Method, method, OfMatch } from "./methods/method.ts";
export { badParams, RpcError } from "./rpc/errors.ts";
export { parseStored } from "./storage/entry.ts";
export { listen } from "./transports/http.ts";
export type { App } from "./transports/http-app.ts";
