import type { JSX } from "preact";
import { Check } from "../settings/check.tsx";
import { useStation } from "../station.ts";
import { sirenOf } from "./siren.ts";
import { strings } from "./strings.ts";

export function SoundSwitch(): JSX.Element {
  const station = useStation();
  const { settings } = station;
  const onChange = (soundAlarms: boolean): void => {
    settings.change({ soundAlarms });
    sirenOf(station).sample();
  };
  return <Check label={strings().sound} checked={settings.current.value.soundAlarms} onChange={onChange} />;
}

/** Any press on the page lifts the block, so the button needs no handler. */
export function SoundBlocked(): JSX.Element | null {
  if (!sirenOf(useStation()).isBlocked.value) return null;
  return (
    <button type="button" class="raised warning">
      {strings().blocked}
    </button>
  );
}
