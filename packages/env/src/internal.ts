// What the other workspaces share with this one. Users cannot import it.

export { serveEnv } from "./protocol/serve.ts";
