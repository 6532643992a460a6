const MIB = 2 ** 20;

/** The most requests in a batch. */
export const MAX_BATCH = 1000;

/** How long the replies to one batch may grow before the rest of it is turned away. */
export const MAX_BATCH_REPLY_LENGTH = 64 * MIB;

/** How much of the replies a client on stdio may leave unread before the server stops reading requests. */
export const MAX_UNREAD_LENGTH = 64 * MIB;

/** The most unfinished matches, unless the server is told otherwise, and into how many addresses' shares they go. */
export const DEFAULT_MAX_MATCHES = 10_000;
export const SHARES_OF_MATCHES = 4;

/** The longest record of a served match. It travels to a worker as one message. */
export const MAX_RECORD_LENGTH = 128 * MIB;

/** How much of one connection's messages may wait for their turn before it is read no further. */
export const MAX_QUEUED_BYTES = MIB;

/** How many finished matches stay open. Past that the one that ended first is closed. A database has no such limit. */
export const MAX_FINISHED = { inMemory: 10_000, inFolder: 100_000 };

/** The most of each kind on the whole server, and for one seat of a match. The public has no limit of its own. */
export const MAX_FOLLOWERS = { wait: 50_000, subscription: 100_000 };
export const MAX_FOLLOWERS_PER_SEAT = 32;

/** Past this many, a connection is closed after its reply, so that idle ones leave descriptors for new clients. */
export const MAX_KEPT_CONNECTIONS = 512;

export const DEFAULT_WAIT_MS = 60_000;
export const MAX_WAIT_MS = 3_600_000;

/** How much may wait to be sent on a WebSocket before its reader is dropped, not counting the largest message. */
export const MAX_UNSENT_BYTES = 8 * MIB;

export const MAX_REQUEST_ID_LENGTH = 128;
/** How many refused plays of one seat are remembered by their `requestId`. Accepted ones all are. */
export const MAX_KEPT_REFUSALS = 1000;

/** How many steps of a match may be taken back, except by a trusted caller. Its commits keep them all. */
export const MAX_UNDONE_STEPS = 10_000;

/** How often a seat may be offered again. Each time adds a commit. */
export const MAX_REINVITATIONS = 10;

/** The most tokens in one call of `list`. */
export const MAX_LISTED_TOKENS = 1000;

/** The longest turn or bank: a year. */
export const MAX_TIME_LIMIT_MS = 366 * 24 * 3_600_000;
export const DEFAULT_BOT_DEADLINE_MS = 5000;

/** How much processor time the rules may take over one request, and by how much they may grow the process meanwhile. */
export const DEFAULT_STEP_TIMEOUT_MS = 2000;
export const MAX_GROWTH_BYTES = 512 * MIB;
/** Where a worker's watchdog writes which of those it was stopped for. */
export const STOP_REASON_DESCRIPTOR = 4;

/** These hold beyond loopback, and on it once they are set. */
export const DEFAULT_MAX_CONNECTIONS = 20_000;
export const DEFAULT_MAX_RATE = 2000;
