// What the command line shares with this workspace, as `#env`.

export { type Host, serveEnv } from "./protocol/serve.ts";
