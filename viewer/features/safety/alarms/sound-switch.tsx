import type { JSX } from "preact";
import { type Session, useSession } from "#session/session.ts";
import { Check } from "#ui/forms/check.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { sirenOf } from "./siren.ts";
import { strings } from "./strings.ts";

export function switchSound(session: Session, soundAlarms: boolean): void {
  session.settings.change({ soundAlarms });
  sirenOf(session).sample();
}

export function SoundSwitch(): JSX.Element {
  const session = useSession();
  const { soundAlarms } = session.settings.current.value;
  return <Check label={strings().sound} checked={soundAlarms} onChange={(isOn) => switchSound(session, isOn)} />;
}

/** Any press on the page lifts the block, so the button needs no handler. */
export function SoundBlocked(): JSX.Element | null {
  if (!sirenOf(useSession()).isBlocked.value) return null;
  return <Button label={strings().blocked} class="raised warning" />;
}
