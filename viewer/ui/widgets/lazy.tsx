import { type ReadonlySignal, signal } from "@preact/signals";
import { createContext, type FunctionComponent, h } from "preact";
import { useContext, useLayoutEffect } from "preact/hooks";
import { commonStrings } from "../language/common-strings.ts";
import { Button } from "./button.tsx";

/** True while the server cannot be reached. A browser remembers a failed import until the page is loaded again. */
export const OutageContext = createContext<ReadonlySignal<boolean>>(signal(false));

/**
 * A component whose code is fetched when it is first rendered, or after the outage that it is rendered in.
 * `lazy(async () => (await import("./fleet-panel.tsx")).FleetPanel)`
 */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | "failed" | undefined>();
  const fetchCode = async (): Promise<void> => {
    loaded.value = await load().catch(() => "failed" as const);
  };
  return (props) => {
    const outage = useContext(OutageContext);
    const isWaiting = !loaded.value && outage.value;
    useLayoutEffect(() => {
      if (!isWaiting && !loaded.peek()) void fetchCode();
    }, [isWaiting]);
    if (isWaiting) return <p class="panel-body hint">{commonStrings().unknownOffline}</p>;
    if (loaded.value !== "failed") return loaded.value ? h(loaded.value, props) : null;
    return (
      <div class="panel-body" role="alert">
        <p class="warning">{commonStrings().notLoaded}</p>
        <Button label={commonStrings().reload} class="raised" onClick={() => location.reload()} />
      </div>
    );
  };
}
