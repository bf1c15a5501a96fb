import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { sirenOf } from "./siren.ts";
import { strings } from "./strings.ts";

export function SoundSwitch(): JSX.Element {
  const session = useSession();
  const { settings } = session;
  const onChange = (soundAlarms: boolean): void => {
    settings.change({ soundAlarms });
    sirenOf(session).sample();
  };
  return <Check label={strings().sound} checked={settings.current.value.soundAlarms} onChange={onChange} />;
}

/** Any press on the page lifts the block, so the button needs no handler. */
export function SoundBlocked(): JSX.Element | null {
  if (!sirenOf(useSession()).isBlocked.value) return null;
  return <Button label={strings().blocked} class="raised warning" />;
}
