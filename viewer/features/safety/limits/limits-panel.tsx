import type { JSX } from "preact";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { Button } from "#ui/widgets/button.tsx";
import { LIVE, limitsStoreOf, ownerChoicesOf, ownerOf, useNeedToChange } from "./limits-store.ts";
import { NumbersForm } from "./numbers-form.tsx";
import { OwnerChoice } from "./owner-choice.tsx";
import { strings } from "./strings.ts";

export function LimitsPanel(): JSX.Element {
  const session = useSession();
  const owner = ownerOf(session, "limits");
  const needs = useNeedToChange(owner);
  const store = limitsStoreOf(session);
  const limits = store.of(owner);
  const text = strings();
  const showFences = (): void => {
    ownerChoicesOf(session).fences.value = owner;
    session.layout.show("fences");
  };
  return (
    <div class="panel-body compact">
      <OwnerChoice panel="limits" label={text.owner} liveName={text.live} />
      <Whose owner={owner} />
      {limits && (
        <>
          <Allowed needs={needs}>
            <NumbersForm key={owner} owner={owner} limits={limits} />
          </Allowed>
          <div class="chips">
            <Button label={text.fences(limits.fences.length)} class="raised" onClick={showFences} />
            {owner !== LIVE && (
              <CommandButton
                label={text.reset}
                needs={needs}
                look="raised"
                confirm={text.resetQuestion}
                run={() => store.reset(owner)}
              />
            )}
          </div>
        </>
      )}
    </div>
  );
}

/** Whose limits these are, and whose the live checks use. Those are unknown while safety is silent. */
function Whose({ owner }: { owner: string }): JSX.Element {
  const { link } = useSession();
  const showId = link.safety.value?.limitsShowId;
  const { whose, inForce } = strings();
  const show = link.shows.value?.shows.find(({ id }) => id === showId);
  return (
    <p class="hint" aria-live="polite">
      {owner === LIVE ? whose.live : whose.show}{" "}
      {showId === null ? <b>{inForce.live}</b> : show && <b>{inForce.show(distinctName(link, show))}</b>}
    </p>
  );
}
