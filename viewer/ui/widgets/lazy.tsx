import { signal } from "@preact/signals";
import { type FunctionComponent, h } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { commonStrings } from "../language/common-strings.ts";
import { Button } from "./button.tsx";

/**
 * A component whose code is fetched when it is first rendered.
 * `lazy(async () => (await import("./fleet-panel.tsx")).FleetPanel)`
 */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  const loaded = signal<FunctionComponent<Props> | "failed" | undefined>();
  const fetchCode = async (): Promise<void> => {
    loaded.value = await load().catch(() => "failed" as const);
  };
  return (props) => {
    useLayoutEffect(() => void fetchCode(), []);
    if (loaded.value !== "failed") return loaded.value ? h(loaded.value, props) : null;
    // A browser may remember that an import failed until the page is loaded again.
    return (
      <div class="panel-body" role="alert">
        <p class="warning">{commonStrings().notLoaded}</p>
        <Button label={commonStrings().reload} class="raised" onClick={() => location.reload()} />
      </div>
    );
  };
}
