import type { JSX } from "preact";
import { Check } from "../../settings/check.tsx";
import { useStation } from "../../station.ts";
import { strings } from "./strings.ts";

export function FenceSwitch(): JSX.Element {
  const { settings } = useStation();
  return (
    <Check
      label={strings().show}
      checked={settings.current.value.showFences}
      onChange={(showFences) => settings.change({ showFences })}
    />
  );
}
