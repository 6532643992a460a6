import { spawn } from "node:child_process";
import { once } from "node:events";
import pg from "pg";
import { connect } from "turnlog/client";
import { faster, type Measurement, race } from "../measure.ts";
import { BIN } from "../own-process.ts";

/** So many matches are played, or rows inserted, at once. */
const AT_ONCE = 10;
const WORK = "Steps through `serve --database`, in ten matches at once";
/** No disc of these completes a line, so each is a step. */
const COLUMNS = [0, 1, 0, 1, 1, 0, 1, 0, 2, 3, 2, 3, 3, 2, 3, 2, 4, 5, 4, 5];

/** It leaves its matches in the database, so give it one to spare. */
export async function measure(): Promise<Measurement[]> {
  const connectionString = process.env.TURNLOG_DATABASE_URL;
  if (!connectionString) return [{ work: WORK, ours: "not measured: set TURNLOG_DATABASE_URL" }];
  const child = spawn(process.execPath, [BIN, "serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const server = connect(
    String(await once(child.stdout, "data"))
      .trim()
      .replace("Listening on ", ""),
  );
  const pool = new pg.Pool({ connectionString, max: AT_ONCE });
  const together = (job: () => Promise<void>) => async (): Promise<number> => {
    await Promise.all(Array.from({ length: AT_ONCE }, job));
    return AT_ONCE * COLUMNS.length;
  };
  const served = together(async () => {
    const { match, tokens } = await server.create({ game: "connect-four" });
    for (const [step, column] of COLUMNS.entries()) {
      const params = { match, token: tokens.seats[step % 2], command: { type: "drop", column } };
      if (!(await server.call<{ ok: boolean }>("play", params)).ok) throw new Error(`Step ${step + 1} was refused.`);
    }
    await server.call("close", { match, token: tokens.host });
  });
  const bare = together(async () => {
    for (const column of COLUMNS) await pool.query("insert into turnlog_bench (body) values ($1)", [`drop ${column}`]);
  });
  try {
    await pool.query("create table if not exists turnlog_bench (id serial primary key, body text)");
    const rates = await race({ served, bare }, { rounds: 4, turnMs: 1000, clock: "wall" });
    return [faster(WORK, "steps", rates.served, "bare single-row inserts", rates.bare)];
  } finally {
    server.close();
    child.kill();
    await pool.query("drop table if exists turnlog_bench").finally(() => pool.end());
  }
}
