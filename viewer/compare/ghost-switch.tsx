import type { JSX } from "preact";
import { Check } from "../settings/check.tsx";
import { useStation } from "../station.ts";
import { strings } from "./strings.ts";

export function GhostSwitch(): JSX.Element {
  const { settings } = useStation();
  return (
    <Check
      label={strings().showGhosts}
      checked={settings.current.value.showGhosts}
      onChange={(showGhosts) => settings.change({ showGhosts })}
    />
  );
}
