import { useCallback, useSyncExternalStore } from "react";

/** A phone, either way up. The style sheets say the same. */
export const SMALL_SCREEN = "(max-width: 760px), (max-height: 500px)";

export function useMediaQuery(query: string): boolean {
  const subscribe = useCallback(
    (listener: () => void) => {
      const list = matchMedia(query);
      list.addEventListener("change", listener);
      return () => list.removeEventListener("change", listener);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}
