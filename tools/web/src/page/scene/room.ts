import { type RefObject, useLayoutEffect, useRef, useState } from "react";

/** In pixels. */
export interface Room {
  readonly width: number;
  readonly height: number;
}

/** A ref for an element, and its size from before the first paint on. */
export function useRoom(): [RefObject<HTMLDivElement | null>, Room | undefined] {
  const element = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Room>();
  useLayoutEffect(() => {
    const measure = (): void =>
      setRoom({ width: element.current?.offsetWidth ?? 0, height: element.current?.offsetHeight ?? 0 });
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, room];
}
