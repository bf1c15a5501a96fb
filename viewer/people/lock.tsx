import type { JSX } from "preact";
import { CommandButton } from "../shell/command.tsx";
import { Icon } from "../shell/icon.tsx";
import { useStation } from "../station.ts";
import { ICONS } from "./icons.ts";
import { openVenue } from "./place.ts";
import { strings } from "./strings.ts";

export function LockSign(): JSX.Element | null {
  const station = useStation();
  const lock = station.access.command.value?.lock;
  const text = strings();
  if (!lock) return null;
  return (
    <button
      type="button"
      class="lock-sign"
      aria-label={text.lock.sign}
      title={text.barred.lock(lock.name)}
      onClick={() => openVenue(station, "people")}
    >
      <Icon path={ICONS.locked} />
      <span>{text.lock.sign}</span>
    </button>
  );
}

export function LockPart(): JSX.Element {
  const { access, link } = useStation();
  const lock = access.command.value?.lock;
  const { lock: text, barred } = strings();
  return (
    <section class="part">
      <h3>{text.title}</h3>
      <p class="hint">{text.meaning}</p>
      <div class="person">
        {lock && <p>{barred.lock(lock.name)}</p>}
        <CommandButton
          label={lock ? text.unlock : text.lock}
          look="raised"
          needs="admin"
          confirm={lock ? text.unlockQuestion : undefined}
          run={() => (lock ? link.stage.unlock() : link.stage.lock())}
        />
      </div>
    </section>
  );
}
