/** Where a request is about to take a match. */
export interface Intention {
  /** The name of the request's job. */
  readonly request: string;
  readonly revision: number;
  readonly step: number;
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
  /** Comes before a change, since a process may be killed after making it and before replying. */
  intend(intention: Intention): void;
  /** The last intention of the process before this one. */
  readonly interrupted?: Intention;
}

export const UNMONITORED: Monitor = { begin() {}, allow() {}, intend() {} };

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
