import { randomUUID } from "node:crypto";
import { InputError, messageOf, sameJson } from "@turnlog/base";
import { systemCode } from "@turnlog/base/node";
import type { Client, ClientConfig, Pool, QueryResultRow } from "pg";
import type { Commit } from "../matches/commit.ts";
import { type Head, headAfter } from "../matches/match-log.ts";
import { storageFailed } from "../rpc/errors.ts";
import { migrateSchema } from "./postgres-schema.ts";
import { type Filter, LEASE_MS, MAX_TICK_MS, type Store, summaryOf, Uptime } from "./store.ts";

const CHANNEL = "turnlog";
const TIMEOUTS = { connectionTimeoutMillis: 5000, query_timeout: 15_000 };
/** The subscribers of a server that has not ticked for so long no longer count as connected. */
const SILENT_SERVER = "10 seconds";

const COLUMNS = "version, game, token_hashes, owner, is_open, is_over, has_running_clock, changed_at, wake_at";
const VALUES = "$2, $3, $4, $5, $6, $7, $8, $9, $10";
/** The match's row, its commits and the notification are one statement, and so one transaction. */
const appending = (write: string): string =>
  `with written as (${write} returning id, version),
     added as (
       insert into turnlog_commits select id, version - cardinality($11::text[]) + place, body
       from written, unnest($11::text[]) with ordinality as bodies (body, place)
     )
   select pg_notify('${CHANNEL}', $12 || ' ' || id) from written`;

const STATEMENTS = {
  create: appending(`insert into turnlog_matches (id, ${COLUMNS}) values ($1, ${VALUES}) on conflict do nothing`),
  append: appending(
    `update turnlog_matches set (${COLUMNS}) = (${VALUES}) where id = $1 and version = $2::integer - cardinality($11::text[])`,
  ),
  read: `select is_open, array(select body from turnlog_commits where match = $1 and version > $2 order by version) as bodies
         from turnlog_matches where id = $1 and (is_open or $3)`,
  find: `select id from turnlog_matches where is_open
           and ($1::text[] is null or token_hashes && $1)
           and ($2::bigint is null or (changed_at <= $2 and not has_running_clock))
           and ($3::text[] is null or game <> all($3))
         order by number`,
  ids: "select id from turnlog_matches order by number",
  count: `select count(*)::integer as all, count(*) filter (where owner = $1)::integer as owned
          from turnlog_matches where is_open and not is_over`,
  claim: `update turnlog_matches set wake_at = $1::bigint + ${LEASE_MS}
          where id in (select id from turnlog_matches where wake_at <= $1 for update skip locked) returning id`,
  connect: `with written as (
              insert into turnlog_connections values ($1, $2, $3) on conflict (match, server) do update set seats = $3
            ) select pg_notify('${CHANNEL}', $2 || ' ' || $1)`,
  disconnect: `with gone as (delete from turnlog_connections where match = $1 and server = $2)
               select pg_notify('${CHANNEL}', $2 || ' ' || $1)`,
  connected: "select distinct unnest(seats) as seat from turnlog_connections where match = $1 and server <> $2",
};

const TICK = `
  with seen as (
    insert into turnlog_servers values ($1, now()) on conflict (id) do update set seen_at = now() returning xmax = 0 as is_new
  ), silent as (
    delete from turnlog_servers where id <> $1 and seen_at < now() - interval '${SILENT_SERVER}' returning id
  )
  update turnlog_uptime set ticked_at = clock_timestamp(),
    ms = ms + least(greatest(0, extract(epoch from clock_timestamp() - ticked_at) * 1000), ${MAX_TICK_MS})
  returning ms, (select is_new from seen), (select count(pg_notify('${CHANNEL}', id)) from silent)`;

/** Matches in PostgreSQL, which any number of servers share. A commit is a row that is unique by match and version. */
export class PostgresStore implements Store {
  readonly #server = randomUUID();
  readonly #uptime = new Uptime();
  readonly #config: ClientConfig;
  /** By match, the seats that have a subscriber on this server; and the matches of which the database may not know that. */
  readonly #connected = new Map<string, readonly number[]>();
  readonly #unpublished = new Set<string>();
  #pg: typeof import("pg").default | undefined;
  #pool: Pool | undefined;
  /** It hears of other servers' changes. It also ticks, which is how its silent loss is noticed. */
  #listener: Client | undefined;
  #onChange: (id?: string) => void = () => {};
  #isClosed = false;

  constructor(url: string) {
    if (!/^postgres(ql)?:\/\//.test(url))
      throw new InputError("A database's URL looks like postgres://user@host/name.");
    this.#config = { connectionString: url, application_name: "turnlog", keepAlive: true, ...TIMEOUTS };
  }

  get isHealthy(): boolean {
    return this.#listener !== undefined;
  }

  async open(onChange = this.#onChange): Promise<void> {
    const { default: pg } = await import("pg").catch((error) => {
      if (!systemCode(error)?.endsWith("MODULE_NOT_FOUND")) throw error;
      throw new InputError("Keeping matches in PostgreSQL needs one more package. Install it: npm install pg");
    });
    this.#pg = pg;
    this.#onChange = onChange;
    this.#pool = new pg.Pool({ ...this.#config, allowExitOnIdle: true }).on("error", () => {});
    await this.#tick().catch((cause) => {
      throw new InputError(`Cannot use the database: ${reasonOf(cause)}.`, { cause });
    });
  }

  async read(id: string, afterVersion: number): Promise<readonly Commit[] | undefined> {
    return (await this.readAny(id, afterVersion, afterVersion > 0))?.commits;
  }

  /** As `read`, for a match that may have been closed. */
  async readAny(
    id: string,
    afterVersion = 0,
    mayBeClosed = true,
  ): Promise<{ isOpen: boolean; commits: Commit[] } | undefined> {
    // PostgreSQL takes no text with this character.
    if (id.includes("\0")) return undefined;
    const [row] = await this.#query<{ is_open: boolean; bodies: string[] }>("read", id, afterVersion, mayBeClosed);
    return row && { isOpen: row.is_open, commits: row.bodies.map((body) => JSON.parse(body)) };
  }

  append(id: string, commit: Commit, before: Head | undefined): Promise<boolean> {
    return this.appendAll(id, [commit], before);
  }

  /** As `append`, for one or more commits: all are kept, or none. */
  async appendAll(id: string, commits: readonly Commit[], before: Head | undefined): Promise<boolean> {
    const head = commits.slice(1).reduce(headAfter, headAfter(before, commits[0]));
    const summary = summaryOf(head, this.now() + LEASE_MS);
    const { version, game, tokenHashes, owner, isOver, hasRunningClock, changedAt, wakeAt } = summary;
    const isOpen = !commits.at(-1)?.isClosed;
    const row = [version, game, tokenHashes, owner, isOpen, isOver, hasRunningClock, changedAt, isOpen ? wakeAt : null];
    const bodies = commits.map((commit) => JSON.stringify(commit));
    const written = await this.#query(before ? "append" : "create", id, ...row, bodies, this.#server);
    return written.length > 0;
  }

  find({ tokenHashes, idleSince, otherGamesThan }: Filter): Promise<string[]> {
    return this.#ids("find", tokenHashes, idleSince && Math.floor(idleSince), otherGamesThan);
  }

  /** Those of all matches, open or closed. */
  allIds(): Promise<string[]> {
    return this.#ids("ids");
  }

  async countUnfinished(owner: string | undefined): Promise<{ all: number; owned: number }> {
    return (await this.#query<{ all: number; owned: number }>("count", owner))[0];
  }

  claimDue(): Promise<string[]> {
    return this.#ids("claim", this.now());
  }

  now(): number {
    return this.#uptime.now;
  }

  tick(): Promise<void> {
    return this.#tick().catch(fail);
  }

  async setConnected(id: string, seats: readonly number[]): Promise<void> {
    if (sameJson(seats, this.#connected.get(id) ?? [])) return;
    if (seats.length > 0) this.#connected.set(id, seats);
    else this.#connected.delete(id);
    await this.#publishConnected(id);
  }

  async connectedElsewhere(id: string): Promise<number[]> {
    return (await this.#query<{ seat: number }>("connected", id, this.#server)).map(({ seat }) => seat);
  }

  locateRecord(id: string): { file: string; fetch: string } {
    return { file: `matches/${id}.jsonl`, fetch: `turnlog database export matches ${id} --force && ` };
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    const leave = `with gone as (delete from turnlog_servers where id = $1) select pg_notify('${CHANNEL}', $1)`;
    await this.#listener?.query(leave, [this.#server]).catch(() => {});
    await Promise.all([this.#listener?.end(), this.#pool?.end()]);
  }

  async #tick(): Promise<void> {
    if (!this.#pg || this.#isClosed) return;
    const wasLost = !this.#listener;
    const client = this.#listener ?? new this.#pg.Client(this.#config);
    try {
      if (wasLost) await this.#listen(client);
      const { rows } = await client.query(TICK, [this.#server]);
      this.#uptime.now = rows[0].ms;
      this.#listener = client;
      if (this.#isClosed) return await client.end();
      // Notifications may have been missed, and the other servers may have taken this one for dead.
      if (wasLost || rows[0].is_new) {
        for (const id of this.#connected.keys()) this.#unpublished.add(id);
        this.#onChange();
      }
      for (const id of this.#unpublished) void this.#publishConnected(id);
    } catch (error) {
      this.#listener = undefined;
      client.end().catch(() => {});
      throw error;
    }
  }

  async #publishConnected(id: string): Promise<void> {
    const seats = this.#connected.get(id);
    this.#unpublished.delete(id);
    try {
      await (seats ? this.#query("connect", id, this.#server, seats) : this.#query("disconnect", id, this.#server));
      // A later write may have overtaken this one.
      if (seats !== this.#connected.get(id)) this.#unpublished.add(id);
    } catch {
      this.#unpublished.add(id);
    }
  }

  async #listen(client: Client): Promise<void> {
    client.on("error", () => {
      if (this.#listener === client) this.#listener = undefined;
    });
    // A notification names its server, and then its match. Without a match, that server is gone.
    client.on("notification", ({ payload = "" }) => {
      const [server, id] = payload.split(" ");
      if (server !== this.#server) this.#onChange(id);
    });
    await client.connect();
    await migrateSchema(client);
    await client.query(`listen ${CHANNEL}`);
  }

  async #ids(name: keyof typeof STATEMENTS, ...values: unknown[]): Promise<string[]> {
    return (await this.#query<{ id: string }>(name, ...values)).map(({ id }) => id);
  }

  async #query<Row extends QueryResultRow>(name: keyof typeof STATEMENTS, ...values: unknown[]): Promise<Row[]> {
    if (!this.#pool) return fail(new Error("it is not open"));
    return (await this.#pool.query<Row>({ name, text: STATEMENTS[name], values }).catch(fail)).rows;
  }
}

function fail(cause: unknown): never {
  throw storageFailed(new InputError(`The database failed: ${reasonOf(cause)}.`, { cause }));
}

/** A name with several addresses fails with one error for each, and no message of its own. */
function reasonOf(error: unknown): string {
  return messageOf(error instanceof AggregateError ? error.errors[0] : error);
}
