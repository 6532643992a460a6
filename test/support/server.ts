import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { BIN, USER_ENV } from "./turnlog.ts";

export const request = (method, params, id = 1) => ({ jsonrpc: "2.0", id, method, params });
export const unwrap = (reply) => (Array.isArray(reply) ? reply.map(unwrap) : (reply.result ?? { error: reply.error }));

/** Starts `serve`, under a shell's `ulimit` if one is given. */
export function serve({ folder }, args, { ulimit, env, bin = BIN } = {}) {
  const script = `${ulimit ? `ulimit ${ulimit} && ` : ""}exec "$@"`;
  const child = spawn("sh", ["-c", script, "sh", process.execPath, bin, "serve", ...args], {
    cwd: folder,
    env: { ...USER_ENV, ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const closed = once(child, "close");
  // Nothing is read before it is asked for, as with a client that first writes all its requests.
  let lines: AsyncIterator<string>;
  const output = () => (lines ??= createInterface({ input: child.stdout })[Symbol.asyncIterator]());
  const readLine = async () => (await output().next()).value;
  let stderr = "";
  child.stderr.on("data", (chunk) => {
    stderr += chunk;
  });
  const write = (...messages) =>
    new Promise((resolve) => child.stdin.write(messages.map((one) => `${JSON.stringify(one)}\n`).join(""), resolve));
  const send = async (message) => {
    write(message);
    return unwrap(JSON.parse(await readLine()));
  };
  /** Ends a worker as the system does when short of memory. The server's children are all workers. */
  const killRules = () => {
    const pid = Number.parseInt(spawnSync("pgrep", ["-P", String(child.pid)], { encoding: "utf8" }).stdout, 10);
    process.kill(pid, "SIGKILL");
  };
  return {
    readLine,
    stdin: child.stdin,
    killRules,
    write,
    send,
    call: (method, params) => send(request(method, params)),
    stderr: () => stderr,
    /** It resolves only when every process that the server started has ended too, as they share its standard error. */
    async stop(signal) {
      output();
      if (signal) child.kill(signal);
      else child.stdin.end();
      return { status: (await closed)[0], stderr };
    },
  };
}

export async function serveOnPort(space, args, { port: wanted = 0, ...options } = {}) {
  const server = serve(space, ["--port", String(wanted), ...args], options);
  const [, url, port] = /^Listening on (http:\/\/127\.0\.0\.1:(\d+)\/rpc)$/.exec(await server.readLine());
  const send = async (message, token) => {
    const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
    return unwrap(await (await fetch(url, { method: "POST", headers, body: JSON.stringify(message) })).json());
  };
  return { ...server, url, port, call: (method, params, token) => send(request(method, params), token) };
}
