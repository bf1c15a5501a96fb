import type { JSX } from "preact";
import { accessStrings } from "#session/access/strings.ts";
import { LOCK_ICON } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { Icon } from "#ui/widgets/icon.tsx";
import { lockCommand } from "./actions.tsx";
import { strings } from "./strings.ts";

export function LockSign(): JSX.Element | null {
  const session = useSession();
  const lock = session.access.command.value?.lock;
  const text = strings();
  if (!lock) return null;
  return (
    <button
      type="button"
      class="lock-sign"
      aria-label={text.lock.sign}
      title={accessStrings().barred.lock(lock.name)}
      onClick={() => session.layout.show("people")}
    >
      <Icon path={LOCK_ICON} />
      <span>{text.lock.sign}</span>
    </button>
  );
}

export function LockPart(): JSX.Element {
  const session = useSession();
  const lock = session.access.command.value?.lock;
  const text = strings().lock;
  const { barred } = accessStrings();
  return (
    <section class="part">
      <h3>{text.title}</h3>
      <p class="hint">{text.meaning}</p>
      <div class="person">
        {lock && <p>{barred.lock(lock.name)}</p>}
        <CommandButton {...lockCommand(session)} look="raised" />
      </div>
    </section>
  );
}
