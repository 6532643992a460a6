import { RuleError, type Tagged } from "@turnlog/engine";
import { type PinnedGame, pack, type Thrown, unpack } from "@turnlog/loader";
import { RpcError } from "../rpc/errors.ts";
import type { BotSettings } from "../rules/catalogue.ts";
import type { Answer, Job } from "../rules/question.ts";

/** What a worker's process is to load. */
export interface WorkerSettings extends BotSettings {
  /** As on a command line: paths, or names. */
  readonly games: readonly string[];
  /** Whether the built-in games are served besides, but for those that one of `games` replaces. */
  readonly withBuiltInGames: boolean;
  /** The processor time after which a rule is stopped. By default 2,000. */
  readonly stepTimeoutMs?: number;
  /** The URL of a module whose default export is an `Extension`. */
  readonly extension?: string;
}

/** The games as the first worker found them. The later ones load just these, whatever has become of their files. */
export type LoadedGames = readonly (PinnedGame & { readonly name: string })[];

export type ToWorker =
  | { readonly load: WorkerSettings; readonly edition: string; readonly pinned?: LoadedGames }
  | { readonly job: Job }
  | { readonly forget: string };

/** The answer to `load` has the games as its result. */
export type FromWorker =
  | { readonly answer: Answer }
  | { readonly failure: Failure }
  | { readonly warning: Failure }
  | { readonly blame: number };

/** An error as plain data. */
interface Failure {
  readonly rpc?: { readonly kind: RpcError["kind"]; readonly message: string };
  readonly thrown?: Thrown;
  readonly site?: { readonly player?: number; readonly command?: Tagged };
}

export function packFailure(error: unknown): Failure {
  if (error instanceof RpcError) {
    return { rpc: { kind: error.kind, message: error.message }, thrown: error.cause ? pack(error.cause) : undefined };
  }
  return {
    thrown: pack(error),
    site: error instanceof RuleError ? { player: error.player, command: error.command } : undefined,
  };
}

export function unpackFailure({ rpc, thrown, site }: Failure): unknown {
  const cause = thrown && Object.assign(unpack(thrown), site);
  return rpc ? new RpcError(rpc.kind, rpc.message, { cause }) : cause;
}
