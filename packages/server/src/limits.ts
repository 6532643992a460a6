const MIB = 2 ** 20;

/** The longest line on stdio, and the largest HTTP body. */
export const MAX_MESSAGE_BYTES = MIB;

/** The most requests in a batch. */
export const MAX_BATCH = 1000;

/** How long the replies to one batch may grow before the rest of it is turned away. */
export const MAX_BATCH_REPLY_LENGTH = 64 * MIB;

/** How much of the replies a client on stdio may leave unread before the server stops reading requests. */
export const MAX_UNREAD_LENGTH = 64 * MIB;

/** The most open matches, unless the server is told otherwise. */
export const DEFAULT_MAX_MATCHES = 10_000;

/** The most `wait` calls under way on the whole server. */
export const MAX_WAITERS = 50_000;

/** The most `wait` calls under way for one viewer of one match, so that no seat can crowd out another. */
export const MAX_WAITERS_PER_VIEWER = 32;

/** Past this many, a connection is closed after its reply, so that idle ones leave descriptors for new clients. */
export const MAX_KEPT_CONNECTIONS = 512;

export const DEFAULT_WAIT_MS = 60_000;
export const MAX_WAIT_MS = 3_600_000;
