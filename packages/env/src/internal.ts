// What the command line shares with this workspace, as `#env`.

export { serveEnv } from "./protocol/serve.ts";
