import { InputError } from "@turnlog/base";
import type { ClientBase } from "pg";

/** Each takes the schema to the next version. Add one; never change one that was released. */
const MIGRATIONS = [
  `create table turnlog_matches (
     id text primary key,
     number bigint generated always as identity,
     version integer not null,
     game text not null,
     token_hashes text[] not null,
     owner text,
     is_open boolean not null,
     is_over boolean not null,
     has_running_clock boolean not null,
     changed_at bigint not null,
     wake_at bigint
   );
   create index on turnlog_matches using gin (token_hashes) where is_open;
   create index on turnlog_matches (owner) where is_open and not is_over;
   create index on turnlog_matches (wake_at) where wake_at is not null;
   create table turnlog_commits (
     match text references turnlog_matches on delete cascade,
     version integer,
     body text not null,
     primary key (match, version)
   );
   create table turnlog_servers (id text primary key, seen_at timestamptz not null);
   create table turnlog_connections (
     match text,
     server text references turnlog_servers on delete cascade,
     seats integer[] not null,
     primary key (match, server)
   );
   create table turnlog_uptime (ms double precision not null, ticked_at timestamptz not null);
   insert into turnlog_uptime values (0, clock_timestamp());`,
];

/** Creates the tables, or brings them up to date. Servers that start together take turns. */
export async function migrateSchema(client: ClientBase): Promise<void> {
  await client.query("begin; select pg_advisory_xact_lock(hashtext('turnlog_schema'))");
  await client.query("create table if not exists turnlog_schema (version integer primary key)");
  const { rows } = await client.query("select coalesce(max(version), 0) as version from turnlog_schema");
  const { version } = rows[0];
  if (version > MIGRATIONS.length) {
    throw new InputError(
      `its schema has version ${version}, and this turnlog knows up to ${MIGRATIONS.length}. Update turnlog`,
    );
  }
  for (let next = version; next < MIGRATIONS.length; next++) {
    await client.query(MIGRATIONS[next]);
    await client.query("insert into turnlog_schema values ($1)", [next + 1]);
  }
  await client.query("commit");
}
