import type { Viewer } from "@turnlog/engine";
import type { Thrown } from "@turnlog/loader";
import type { ServerSettings } from "../assemble.ts";
import type { Subscription } from "../matches/subscriptions.ts";
import type { PreparedReply } from "../monitor.ts";
import type { BackupChange, MatchBackup } from "../storage/backup.ts";

/** The games to serve, by names from which another process can load them. */
export interface GameList {
  /** As on a command line: paths, or names. Of two with one name, the later is served. */
  readonly games: readonly string[];
  /** Whether the built-in games are served besides. */
  readonly withBuiltInGames: boolean;
}

/** How to run a server whose rules are in a process of their own. It is plain data. */
export interface IsolatedSettings extends ServerSettings, GameList {
  /** The processor time after which a rule is stopped. By default 2,000. */
  readonly stepTimeoutMs?: number;
  /** The URL of a module whose default export makes an `Extension` from `data`, in the rules' process. */
  readonly extension?: { readonly module: string; readonly data?: unknown };
  /** Whether `serveStdio` will be called. */
  readonly isOnStdio?: boolean;
}

export const FIRST_MESSAGE = 1;
/** Between a job and the request that began it, in what a process says that it was doing. */
export const JOB_SEPARATOR = "\n";

/** The name of the job that answers one request of a message. */
export function requestJob(message: number, index: number): string {
  return `request ${message} ${index}`;
}

/** A client's message on its way to the rules. The order's text is the message. */
export interface Delivery {
  readonly message: number;
  readonly trusted?: boolean;
  readonly token?: string;
  /** The caller's lasting connection, if it has one. */
  readonly connection?: number;
  /** The requests in it that an earlier process has answered. */
  readonly answered?: readonly number[];
}

export interface TrackedSubscription {
  readonly connection: number;
  readonly subscription: Subscription;
}

/** What the rules' process is told. */
export type Order =
  | { readonly load: IsolatedSettings }
  | { readonly backup: MatchBackup }
  | {
      readonly start: {
        readonly isFirst: boolean;
        /** Set if the last process ended in a job that is not known, so that this one finds it. */
        readonly announcesJobs: boolean;
        /** The jobs that ended earlier processes, each with the reason. */
        readonly failedJobs: readonly (readonly [string, string])[];
        /** The last that an earlier process prepared. */
        readonly prepared: PreparedReply | null;
        readonly subscriptions: readonly TrackedSubscription[];
      };
    }
  | Delivery
  | { readonly borrowStdio: true }
  | { readonly hangUp: Pick<Delivery, "message"> | Required<Pick<Delivery, "connection">> }
  /** It finishes the messages before this, then ends. With `"close"` it first ends the waits and closes the records. */
  | { readonly stop: "close" | "leave" };

/** Answers one request of a message. The report's text is the reply, if there is one. */
export interface Answer {
  readonly message: number;
  readonly index: number;
  /** How many requests there are, if the message is a batch. */
  readonly of?: number;
}

/** Whom an update is for, and how far it brings them. The report's text is the update. Lists are quicker than objects. */
export type SentUpdate = readonly [
  connection: number,
  match: string,
  viewer: Viewer,
  revision: number,
  connected: string,
];

/** Its text is the step, if the change has one. */
type ChangeReport = { readonly change: BackupChange };

/** What the journal of a lent standard input and output holds. Strings of input and output are bytes, as Latin-1. */
export type JournalEntry =
  /** The first entry: the number of the checkpoint that the rest follows. */
  | { readonly checkpoint: number }
  | { readonly read: string }
  /** So many more of the bytes that were read have had their reply. */
  | { readonly answered: number }
  /** Output that may not have been written yet, until an empty one follows. */
  | { readonly unsent: string }
  | ChangeReport;

export type StdioReport =
  /** The reports before it hold all the changes in the journal. */
  | { readonly checkpoint: number; readonly unanswered: string }
  /** They are given back, with what is left to write. */
  | { readonly unsent: string };

/** What the rules' process reports. */
export type Report =
  | { readonly reached: "loaded" | "started" | "stopped" }
  /** It cannot reach the next stage. */
  | { readonly fatal: Thrown }
  | { readonly warning: Thrown }
  /** The job that it begins, or nothing once it is idle. */
  | { readonly job: string }
  /** With `null`, the last one came to nothing. */
  | { readonly prepared: PreparedReply | null }
  | Answer
  | StdioReport
  /** Its text is a notification for that connection. */
  | { readonly notify: number }
  | { readonly update: SentUpdate }
  | { readonly track: TrackedSubscription; readonly isOpen: boolean }
  | ChangeReport;
