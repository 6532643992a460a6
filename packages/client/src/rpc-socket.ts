import ReconnectingWebSocket from "partysocket/ws";
import { PlatformWebSocket } from "#websocket";
import { Inputs } from "./input-queue.ts";
import { ServerError } from "./server-error.ts";

/** The largest that a server takes, by any route. It would close the connection on more, and sending again would never end. */
export const MAX_MESSAGE_BYTES = 2 ** 20;
const RECONNECTING = { minReconnectionDelay: 250, maxReconnectionDelay: 5000, connectionTimeout: 10_000 };
/** A page cannot see a WebSocket's pings, so it sends this after some silence. Any reply will do. */
export const PING_MESSAGE = '{"jsonrpc":"2.0","id":0,"method":"rpc.ping"}';
/** The silence after which to ping, with and without a call under way, and how long the reply may then take. */
const SILENCE_SECONDS = { calling: 2, idle: 20, reply: 6 };
/** A long message, of which the server gives notice, is waited for as long as it would take at this rate. */
const SLOWEST_BYTES_A_SECOND = 4000;
/** An address that has never answered is given up after so long. */
const FIRST_CONNECTION_SECONDS = 10;
/** What a proxy answers while the server behind it is down. Only Node tells a program the status. */
const HTTP_REFUSAL = /^Unexpected server response: (?!50[234])(\d+)/;

interface Call<Result = unknown> {
  readonly text: string;
  /** Whether running it twice does no harm. */
  readonly isRepeatable: boolean;
  isSent: boolean;
  settle(error: ServerError | undefined, result?: Result): void;
}

/** A reply, or a notification. */
interface Message {
  readonly id: number;
  readonly result?: object;
  readonly error?: { readonly message: string; readonly code: number };
  readonly method?: string;
  readonly params?: object;
}

/** Told of what happens to a connection. */
export interface SocketListener {
  onOpen(): void;
  onDrop(): void;
  onClose(error?: ServerError): void;
  onNotification(method: string, params: unknown): void;
}

/** JSON-RPC over a WebSocket that reconnects. Calls that are made while it is down wait for it. */
export class RpcSocket {
  readonly listeners = new Set<SocketListener>();
  readonly inputs = new Inputs();
  readonly #socket: ReconnectingWebSocket;
  readonly #calls = new Map<number, Call>();
  readonly #probing: ReturnType<typeof setInterval>;
  /** In seconds. It is below zero while a long message is on its way. */
  #silentFor = 0;
  #pingedAt: number | undefined;
  #hasOpened = false;
  #lastId = 0;
  #status: "down" | "open" | "closed" = "down";

  constructor(private readonly url: string) {
    if (!/^(wss?|https?):\/\/./i.test(url) && !(url.startsWith("/") && "location" in globalThis)) {
      throw new ServerError(`"${url}" is no server's address, which looks like ws://127.0.0.1:8080/rpc.`);
    }
    // Clients that one restart dropped should not all come back at the same moment.
    const minReconnectionDelay = RECONNECTING.minReconnectionDelay * (1 + Math.random());
    const options = { ...RECONNECTING, minReconnectionDelay, WebSocket: PlatformWebSocket };
    this.#socket = new ReconnectingWebSocket(url.replace(/^http/i, "ws"), undefined, options);
    this.#socket.onopen = () => this.#onOpen();
    this.#socket.onclose = () => this.#onDrop();
    this.#socket.onmessage = ({ data }) => this.#onMessage(data);
    this.#socket.onerror = ({ message }) => this.#onError(message);
    this.#probing = setInterval(() => this.#probe(), 1000);
  }

  get status(): "down" | "open" | "closed" {
    return this.#status;
  }

  /** `settle` is called before any later message is read. */
  send<Result>(method: string, params: object, isRepeatable: boolean, settle: Call<Result>["settle"]): void {
    const id = ++this.#lastId;
    const text = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    const call = { text, isRepeatable, isSent: false, settle };
    if (this.#status === "closed") settle(new ServerError("The connection was closed."));
    else if (new TextEncoder().encode(text).length > MAX_MESSAGE_BYTES) {
      settle(new ServerError(`The message is larger than the limit of ${MAX_MESSAGE_BYTES} bytes.`));
    } else {
      this.#calls.set(id, call);
      if (this.#status === "open") this.#transmit(call);
    }
  }

  call<Result>(method: string, params: object, isRepeatable: boolean): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.send<Result>(method, params, isRepeatable, (error, result) => (result ? resolve(result) : reject(error)));
    });
  }

  /** Closes it for good, as the user asks or because of an `error`. */
  close(error?: ServerError): void {
    if (this.#status === "closed") return;
    this.#status = "closed";
    this.inputs.setOffline(false);
    clearInterval(this.#probing);
    this.#socket.close();
    for (const listener of this.listeners) listener.onClose(error);
    for (const id of this.#calls.keys()) this.#settle(id, error ?? new ServerError("The connection was closed."));
  }

  #transmit(call: Call): void {
    call.isSent = true;
    this.#silentFor -= Math.floor(call.text.length / SLOWEST_BYTES_A_SECOND);
    // What the socket would queue for the next connection is dealt with here instead.
    if (this.#socket.readyState === this.#socket.OPEN) this.#socket.send(call.text);
  }

  #onOpen(): void {
    this.#status = "open";
    this.#hasOpened = true;
    this.inputs.setOffline(false);
    this.#heard();
    this.#socket.send(PING_MESSAGE);
    for (const call of this.#calls.values()) this.#transmit(call);
    for (const listener of this.listeners) listener.onOpen();
  }

  #onDrop(): void {
    if (this.#status !== "open") return;
    this.#status = "down";
    this.inputs.setOffline(true);
    for (const listener of this.listeners) listener.onDrop();
    for (const [id, { isSent, isRepeatable }] of this.#calls) {
      if (isSent && !isRepeatable) this.#settle(id, new ServerError("The connection dropped. The call may have run."));
    }
  }

  #onError(reason = ""): void {
    const [, status] = HTTP_REFUSAL.exec(reason) ?? [];
    if (!status || this.#hasOpened) return;
    const advice = status === "403" ? "It refuses this Host or Origin." : "It is not a turnlog server's /rpc.";
    this.close(new ServerError(`${this.url} answered with HTTP status ${status}. ${advice}`));
  }

  #heard(): void {
    this.#silentFor = 0;
    this.#pingedAt = undefined;
  }

  #onMessage(data: unknown): void {
    this.#heard();
    const message = messageIn(data);
    if (!message) return void this.close(new ServerError(`${this.url} is not a turnlog server's /rpc.`));
    const { id, result, error, method, params } = message;
    if (method === undefined) this.#settle(id, error && new ServerError(error.message, error.code), result);
    else if (method === "rpc.long") this.#silentFor = -Number(Object(params).bytes) / SLOWEST_BYTES_A_SECOND;
    else for (const listener of this.listeners) listener.onNotification(method, params);
  }

  #settle(id: number, error: ServerError | undefined, result?: unknown): void {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    call?.settle(error, result);
  }

  #probe(): void {
    const silentFor = ++this.#silentFor;
    if (!this.#hasOpened && silentFor >= FIRST_CONNECTION_SECONDS) {
      this.close(
        new ServerError(
          `No turnlog server answers at ${this.url}. Is it running, and does it allow this page's origin?`,
        ),
      );
    }
    if (this.#status !== "open") return;
    if (this.#pingedAt !== undefined) {
      if (silentFor >= this.#pingedAt + SILENCE_SECONDS.reply) this.#socket.reconnect();
    } else if (silentFor >= (this.#calls.size > 0 ? SILENCE_SECONDS.calling : SILENCE_SECONDS.idle)) {
      this.#pingedAt = silentFor;
      this.#socket.send(PING_MESSAGE);
    }
  }
}

/** There is none in what another program sends, such as the development server of a page. */
function messageIn(data: unknown): Message | undefined {
  try {
    const message = JSON.parse(String(data));
    const body = message.method === undefined ? (message.error ?? message.result) : message.params;
    return message.jsonrpc === "2.0" && body && typeof body === "object" ? message : undefined;
  } catch {
    return undefined;
  }
}
