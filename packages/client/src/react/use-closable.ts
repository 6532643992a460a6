import { type DependencyList, useEffect, useState } from "react";

/** It is made in an effect, because React may render without mounting, and must not be seen once it is closed. */
export function useClosable<T extends { close(): void }>(open: () => T, dependencies: DependencyList): T | undefined {
  const [opened, setOpened] = useState<T>();
  useEffect(() => {
    const closable = open();
    setOpened(closable);
    return () => {
      setOpened(undefined);
      closable.close();
    };
  }, dependencies);
  return opened;
}
