import type { Caller } from "../matches/request-context.ts";

/** What a transport needs of a server, which may be in another process. */
export interface Endpoint {
  /** Gives the text to send back, if there is any. Messages run in the order in which they are given. */
  handle(message: string | Uint8Array, caller?: Caller): string | undefined | Promise<string | undefined>;
  /** If it has more messages than it can take, a promise that it has caught up. */
  backlog?(): Promise<void> | undefined;
  isHealthy?(): boolean;
}
