import { connect } from "turnlog/client";
import { onTestFinished } from "vitest";
import { eventually, watched } from "./waiting.ts";

/** Runs `turnlog web` in a workspace, and gives its address once it listens. */
export async function startWeb(space, ...args) {
  const run = watched(space.start("web", ...(args.includes("--port") ? [] : ["--port", "0"]), ...args));
  const url = await eventually(() => {
    const found = /^Listening on (\S+)$/m.exec(run.stdout)?.[1];
    if (!found) throw new Error(`It is not listening yet. ${run.stderr}`);
    return found;
  });
  return { url, run };
}

/** Calls the page's methods as the page does. */
export function callerOf(url) {
  const connection = connect(`${url}rpc`);
  onTestFinished(() => connection.close());
  return connection.call;
}
