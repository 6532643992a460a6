import { useSyncExternalStore } from "react";
import type { ServerConnection } from "../connect.ts";
import type { InputState } from "../input-queue.ts";

/** Whether a connection is sending an input or is offline, for telling the player so. */
export function useInputState({ inputs }: ServerConnection): InputState {
  const read = (): InputState => inputs.state;
  return useSyncExternalStore(inputs.subscribe, read, read);
}
