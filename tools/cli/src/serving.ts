import { InputError } from "@turnlog/base";
import type { HttpOptions } from "@turnlog/server";
import type { ServerSettings } from "@turnlog/server/internal";
import { type Command, Option } from "commander";
import { logFailure } from "./failure.ts";
import { duration, flag, repeated, wholeNumber } from "./flags.ts";

const MIN_OPERATOR_TOKEN_LENGTH = 16;

/** The flags that `serve` and `web` share. */
export type ServerFlags = {
  port?: number;
  host?: string;
  allowHost?: string[];
  maxConnections?: number;
  maxRate?: number;
  dir?: string;
  database?: string;
  memory?: boolean;
  bot?: string[];
  deadline?: number;
  stepTimeout?: number;
  maxMatches?: number;
  maxMatchesPerAddress?: number;
  expire?: number;
};

export function databaseFlag(description: string): Option {
  return new Option("--database <url>", `${description} (default: $TURNLOG_DATABASE_URL)`);
}

export function withServerFlags(command: Command, defaultDir: string): Command {
  return command
    .option("--host <address>", "the address to listen on; 0.0.0.0 lets other machines in (default: 127.0.0.1)")
    .option("--allow-host <name>", "a name that clients may call the server by (repeatable)", repeated)
    .option("--dir <folder>", `keep the matches here, and go on with those that are open (default: ${defaultDir})`)
    .addOption(databaseFlag("keep them in PostgreSQL instead, which several servers may share").conflicts("dir"))
    .addOption(new Option("--memory", "keep them only until the server stops").conflicts(["dir", "database"]))
    .option("--bot <spec>", "a bot that clients may seat besides those with a bare name (repeatable)", repeated)
    .addOption(flag.deadline("5s"))
    .addOption(flag.stepTimeout())
    .option("--expire <time>", "close a match that has not changed for so long, such as 24h (default: never)", duration)
    .option("--max-matches <n>", "the most unfinished matches at once (default: 10,000)", wholeNumber(1))
    .option(
      "--max-matches-per-address <n>",
      "how many of those one address may open (default beyond loopback: a quarter)",
      wholeNumber(1),
    )
    .option("--max-connections <n>", "the most connections at once (default beyond loopback: 20,000)", wholeNumber(1))
    .option(
      "--max-rate <n>",
      "the most messages a second from an address (default beyond loopback: 2,000)",
      wholeNumber(1),
    );
}

/** `defaultDir` is where the matches go if neither a flag nor the environment says. */
export function serverSettingsOf(
  flags: ServerFlags,
  defaultDir: string | undefined,
): ServerSettings & { stepTimeoutMs?: number } {
  const { memory, maxMatches, maxMatchesPerAddress } = flags;
  const database =
    flags.database ?? (memory || flags.dir !== undefined ? undefined : process.env.TURNLOG_DATABASE_URL || undefined);
  const dir = flags.dir ?? (memory || database !== undefined ? undefined : defaultDir);
  const times = { expireMs: flags.expire, botDeadlineMs: flags.deadline, stepTimeoutMs: flags.stepTimeout };
  return {
    dir,
    database,
    bots: flags.bot,
    maxMatches,
    maxMatchesPerAddress,
    ...times,
    operatorToken: operatorToken(),
    onError: logFailure,
  };
}

export function httpOptionsOf({ host, allowHost, maxConnections, maxRate }: ServerFlags, port: number): HttpOptions {
  return { port, host, allowedHosts: allowHost, maxConnections, maxRate };
}

/** It is no flag, because other users of the machine can read those. */
function operatorToken(): string | undefined {
  const token = process.env.TURNLOG_OPERATOR_TOKEN;
  if (!token || (token.length >= MIN_OPERATOR_TOKEN_LENGTH && !/\s/.test(token))) return token;
  throw new InputError(`TURNLOG_OPERATOR_TOKEN needs at least ${MIN_OPERATOR_TOKEN_LENGTH} characters, and no spaces.`);
}
