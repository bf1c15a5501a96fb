import type { JSX } from "preact";
import { Allowed, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { useSession } from "#session/session.ts";
import { ShowChoice } from "#session/shows/show-choice.tsx";
import { fenceDraftOf } from "../fences/fence-draft.ts";
import { FenceForm } from "../fences/fence-form.tsx";
import { FenceList } from "../fences/fence-list.tsx";
import {
  chosenOwnerOf,
  LIVE,
  limitsStoreOf,
  ownerOf,
  useFreshLimits,
  useNeedToChange,
} from "../limits/limits-store.ts";
import { NumbersForm } from "../limits/numbers-form.tsx";
import { strings } from "../limits/strings.ts";

export function LimitsPanel(): JSX.Element {
  const session = useSession();
  const owner = ownerOf(session);
  const needs = useNeedToChange(owner);
  const limits = limitsStoreOf(session).of(owner);
  return (
    <div class="panel-body">
      <OwnerChoice owner={owner} />
      {limits && (
        <Allowed needs={needs}>
          <NumbersForm key={owner} owner={owner} limits={limits} />
        </Allowed>
      )}
      {limits && owner !== LIVE && <ShowActions showId={owner} />}
    </div>
  );
}

export function FencesPanel(): JSX.Element {
  const session = useSession();
  const owner = ownerOf(session);
  const limits = limitsStoreOf(session).of(owner);
  const draft = fenceDraftOf(session).value;
  return (
    <div class="panel-body">
      {draft ? <FenceForm draft={draft} /> : <OwnerChoice owner={owner} />}
      {!draft && limits && <FenceList key={owner} owner={owner} fences={limits.fences} />}
    </div>
  );
}

/** Chooses whose limits and fences both panels show, and keeps them up to date. */
function OwnerChoice({ owner }: { owner: string }): JSX.Element {
  const session = useSession();
  const needs = useNeedToChange(owner);
  const reading = useFreshLimits(owner);
  const text = strings();
  return (
    <>
      <ShowChoice
        label={text.owner}
        showId={owner}
        onChange={(id) => (chosenOwnerOf(session).value = id)}
        first={{ id: LIVE, name: text.live }}
      />
      <InForce owner={owner} />
      <WhyNot needs={needs} />
      <PollFailure reading={reading} />
    </>
  );
}

/** Whose limits the live checks use. Nothing while safety is silent, which the top bar tells. */
function InForce({ owner }: { owner: string }): JSX.Element | null {
  const { link } = useSession();
  const showId = link.safety.value?.limitsShowId;
  if (showId === undefined) return null;
  const text = strings().inForce;
  const name = link.shows.value?.shows.find(({ id }) => id === showId)?.name;
  return (
    <p class="hint" role="status">
      <b>{showId === null ? text.live : text.show(name ?? showId)}</b>{" "}
      {owner !== (showId ?? LIVE) && (owner === LIVE ? text.liveWaits : text.showWaits)}
    </p>
  );
}

function ShowActions({ showId }: { showId: string }): JSX.Element {
  const store = limitsStoreOf(useSession());
  const needs = useNeedToChange(showId);
  const text = strings();
  return (
    <section class="part">
      <div class="chips">
        <CommandButton
          label={text.reset}
          needs={needs}
          look="raised"
          confirm={text.resetQuestion}
          run={() => store.reset(showId)}
        />
      </div>
    </section>
  );
}
