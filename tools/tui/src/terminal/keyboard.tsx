import { useInput } from "ink";
import {
  createContext,
  type ReactElement,
  type ReactNode,
  type RefObject,
  useContext,
  useEffect,
  useLayoutEffect,
  useReducer,
  useRef,
  useState,
} from "react";
import { type Key, keysOf } from "./keys.ts";

type Handler = (key: Key) => void;

interface Keyboard {
  /** Of the components that take keys, in the order of their mounting. */
  readonly handlers: RefObject<Handler>[];
  /** Handles keys again, before any that are waiting. */
  replay(keys: readonly Key[]): void;
}

const KeyboardContext = createContext<Keyboard>({ handlers: [], replay() {} });

interface KeyboardProps {
  readonly children: ReactNode;
  /** Runs the handling of each key. */
  handle(press: () => void): void;
  onInterrupt(): void;
}

/**
 * Hands out keys one at a time. Keys that are typed fast or pasted arrive together, and each must find the screen as
 * the one before left it, so the next waits until React has drawn.
 */
export function KeyboardProvider({ children, handle, onInterrupt }: KeyboardProps): ReactElement {
  const [turn, nextTurn] = useReducer((count: number) => count + 1, 0);
  const [waiting] = useState<Key[]>([]);
  const [keyboard] = useState<Keyboard>({
    handlers: [],
    replay(keys) {
      waiting.unshift(...keys);
      nextTurn();
    },
  });

  useInput((input, pressed) => {
    const keys = keysOf(input, pressed);
    if (keys.includes("ctrl+c")) return onInterrupt();
    for (const key of keys) waiting.push(key);
    nextTurn();
  });

  // It is to run once after each turn.
  useEffect(() => {
    if (waiting.length === 0) return undefined;
    const timer = setImmediate(() => {
      const [key] = waiting.splice(0, 1);
      handle(() => keyboard.handlers.at(-1)?.current(key));
      nextTurn();
    });
    return () => clearImmediate(timer);
  }, [turn]);

  return <KeyboardContext value={keyboard}>{children}</KeyboardContext>;
}

/** Takes every key for as long as the component is the last mounted of those that do. */
export function useKeys(handler: Handler): void {
  const { handlers } = useContext(KeyboardContext);
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  useLayoutEffect(() => {
    handlers.push(latest);
    return () => void handlers.splice(handlers.indexOf(latest), 1);
  }, [handlers]);
}

export function useReplayKeys(): Keyboard["replay"] {
  return useContext(KeyboardContext).replay;
}
