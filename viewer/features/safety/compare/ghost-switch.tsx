import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { strings } from "./strings.ts";

export function GhostSwitch(): JSX.Element {
  const { settings } = useSession();
  return (
    <Check
      label={strings().showGhosts}
      checked={settings.current.value.showGhosts}
      onChange={(showGhosts) => settings.change({ showGhosts })}
    />
  );
}
