import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Claim } from "#client/index.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Icon } from "#ui/widgets/icon.tsx";
import { controlCommands } from "./actions.tsx";
import { strings } from "./strings.ts";

const ICON = "M10 9a3 3 0 1 0 0-6 3 3 0 0 0 0 6M10 9v4M3.5 13h13v4h-13z";

/** Who has control, and what this station can do about it. */
export function HoldControl(): JSX.Element | null {
  const session = useSession();
  const { access, link } = session;
  const command = access.command.value;
  const text = strings().hold;
  if (!command || !link.connected.value) return null;
  const { hold } = command;
  const holder = hold && (access.isMine(hold) ? text.mine : text.theirs(hold.name));
  return (
    <div class="hold">
      {holder && (
        <p class="holder" data-mine={access.isMine(hold)} title={holder}>
          <Icon path={ICON} />
          <span>{holder}</span>
        </p>
      )}
      {controlCommands(session)
        .filter(({ needs }) => !access.whyNot(needs))
        .map(({ detail, ...button }, index) => (
          <CommandButton key={`${hold?.actorId} ${index}`} {...button} hint={detail} look="raised" />
        ))}
    </div>
  );
}

/** Shows the holder who is asking for the hold. It does not take the focus: the holder may be running a show. */
export function HoldRequests(): JSX.Element | null {
  const [putOff, setPutOff] = useState<string[]>([]);
  const keyOf = ({ actorId, since }: Claim): string => `${actorId} ${since}`;
  const askers = useAskers().filter((asker) => !putOff.includes(keyOf(asker)));
  if (askers.length === 0) return null;
  return (
    <div class="hold-requests surface" role="alert">
      {askers.map((asker) => (
        <Request key={asker.actorId} asker={asker} onPutOff={() => setPutOff([...putOff, keyOf(asker)])} />
      ))}
    </div>
  );
}

export function HoldPart(): JSX.Element {
  const { access } = useSession();
  const text = strings().hold;
  return (
    <section class="part">
      <h3>{text.title}</h3>
      {access.command.value?.hold === null && <p class="hint">{text.free}</p>}
      <HoldControl />
      {useAskers().map((asker) => (
        <Request key={asker.actorId} asker={asker} />
      ))}
    </section>
  );
}

/** Empty unless this station is the holder. */
function useAskers(): Claim[] {
  const { access, link } = useSession();
  const command = access.command.value;
  return command && link.connected.value && access.isMine(command.hold) ? command.askers : [];
}

function Request({ asker, onPutOff }: { asker: Claim; onPutOff?(): void }): JSX.Element {
  const { stage } = useSession().link;
  const text = strings().hold;
  return (
    <div class="person">
      <p>{text.asks(asker.name)}</p>
      {onPutOff && <Button label={text.keep} onClick={onPutOff} />}
      <CommandButton label={text.handOver} look="primary" run={() => stage.releaseHold(asker.actorId)} />
    </div>
  );
}
