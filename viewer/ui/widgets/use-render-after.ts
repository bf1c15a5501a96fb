import { useLayoutEffect, useReducer } from "preact/hooks";

/** Renders again after the delay. A clock that went by the console's tick would change its seconds unevenly. */
export function useRenderAfter(delayMs: number | undefined): void {
  const [, render] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => {
    if (delayMs === undefined) return undefined;
    const timer = setTimeout(render, Math.ceil(delayMs));
    return () => clearTimeout(timer);
  });
}
