import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { strings } from "./strings.ts";

export function FenceSwitch(): JSX.Element {
  const { settings } = useSession();
  return (
    <Check
      label={strings().show}
      checked={settings.current.value.showFences}
      onChange={(showFences) => settings.change({ showFences })}
    />
  );
}
