/** The result of a request whose change is about to go to disk. */
export interface PreparedReply {
  /** The name of the request's job. */
  readonly request: string;
  readonly match: string;
  /** How the match stands once the change is made. */
  readonly revision: number | "closed";
  readonly result: object;
}

/** Told what the server is doing, so that a rule which hangs or exhausts memory can be charged to one job alone. */
export interface Monitor {
  /**
   * Names the work that follows, until the next job begins. The same work has the same name in every process.
   * Throws if that job has just ended an earlier process, so that it is not tried again.
   */
  begin(job: string): void;
  /** Starts the job's time anew, with so much more than usual. */
  allow(extraMs: number): void;
  /** There if changes outlast the process, which may be killed after making one and before replying. */
  readonly prepare?: (reply: PreparedReply) => void;
  /** The reply to a request whose change an earlier process made. */
  readonly owed?: PreparedReply;
}

export const UNMONITORED: Monitor = { begin() {}, allow() {} };

/** Far slower than any machine reads a record, or goes through a match's steps. */
const BYTES_PER_MS = 500;
const STEPS_PER_MS = 10;

/** The extra time that a job may take to read so many bytes of a match. */
export function readingTimeOf(bytes: number): number {
  return bytes / BYTES_PER_MS;
}

/** The extra time that a job may take to go through so many steps. */
export function replayingTimeOf(steps: number): number {
  return steps / STEPS_PER_MS;
}
