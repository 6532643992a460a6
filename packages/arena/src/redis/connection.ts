import { InputError, messageOf } from "@turnlog/base";
import { systemCode } from "@turnlog/base/node";
import type * as BullMQ from "bullmq";
import type { Redis } from "ioredis";

const CONNECT_MS = 5000;
const RECONNECT_MS = 250;

/** A line to Redis that mends itself, and the library to use it with. */
export interface Connection {
  readonly bullmq: typeof BullMQ;
  readonly redis: Redis;
  /** What every queue and worker is to be given. */
  readonly settings: { readonly connection: Redis; readonly skipVersionCheck: boolean };
  /** The URL without its password, for messages. */
  readonly place: string;
}

/** Connects, or says why it cannot. Once connected, commands wait while Redis is away. */
export async function connect(url: string): Promise<Connection> {
  const place = withoutPassword(url);
  const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((error) => {
    if (!systemCode(error)?.endsWith("MODULE_NOT_FOUND")) throw error;
    throw new InputError("Playing through Redis needs two more packages. Install them: npm install bullmq ioredis");
  });
  const redis = new Redis(url, {
    lazyConnect: true,
    enableReadyCheck: false,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
  });
  let timer: NodeJS.Timeout | undefined;
  let hasInfo: boolean;
  try {
    hasInfo = await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error("it does not answer")), CONNECT_MS);
      redis.on("error", reject);
      redis
        .connect()
        .then(() => allowsInfo(redis))
        .then(resolve, reject);
    });
  } catch (error) {
    redis.disconnect();
    const reason = systemCode(error) === "ECONNREFUSED" ? "nothing listens there" : messageOf(error).replace(/\.$/, "");
    throw new InputError(`Cannot reach Redis at ${place}: ${reason}.`);
  } finally {
    clearTimeout(timer);
  }
  redis.options.enableReadyCheck = hasInfo;
  return { bullmq, redis, settings: { connection: redis, skipVersionCheck: !hasInfo }, place };
}

/** The rule that denies CLIENT LIST mostly denies INFO too, and both libraries must then be told not to ask for it. */
async function allowsInfo(redis: Redis): Promise<boolean> {
  try {
    await redis.info("server");
    return true;
  } catch (error) {
    if (/^(NOPERM|ERR unknown command)/.test(messageOf(error))) return false;
    throw error;
  }
}

function withoutPassword(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^rediss?:$/.test(url.protocol) && url.host !== "") return `${url.protocol}//${url.host}${url.pathname}`;
  throw new InputError("--redis takes a URL such as redis://127.0.0.1:6379.");
}
