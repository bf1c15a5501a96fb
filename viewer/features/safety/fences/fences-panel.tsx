import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { LIVE, limitsStoreOf, ownerOf } from "../limits/limits-store.ts";
import { OwnerChoice } from "../limits/owner-choice.tsx";
import { Areas } from "./area-list.tsx";
import { AREA_LISTS } from "./areas.ts";
import { fenceDraftOf } from "./fence-draft.ts";
import { FenceForm } from "./fence-form.tsx";
import { FenceList } from "./fence-list.tsx";
import { strings } from "./strings.ts";

export function FencesPanel(): JSX.Element {
  const session = useSession();
  const owner = ownerOf(session, "fences");
  const limits = limitsStoreOf(session).of(owner);
  const draft = fenceDraftOf(session).value;
  const text = strings();
  if (draft) {
    return (
      <div class="panel-body compact">
        <FenceForm draft={draft} />
      </div>
    );
  }
  return (
    <div class="panel-body compact">
      <OwnerChoice panel="fences" label={text.owner} liveName={text.site} />
      {limits && (
        <FenceList key={owner} owner={owner} fences={limits.fences}>
          {owner === LIVE && AREA_LISTS.map((list) => <Areas key={list} list={list} />)}
          <OtherFences owner={owner} />
        </FenceList>
      )}
    </div>
  );
}

/** Accounts for the walls on the stage that are not in the list. */
function OtherFences({ owner }: { owner: string }): JSX.Element | null {
  const session = useSession();
  const loaded = session.link.loadedShow.value;
  const countOf = (other: string | undefined): number =>
    other === undefined || other === owner ? 0 : (limitsStoreOf(session).of(other)?.fences.length ?? 0);
  const text = strings();
  const others = [
    countOf(LIVE) > 0 && text.alsoSite(countOf(LIVE)),
    loaded && countOf(loaded.id) > 0 && text.alsoShow(countOf(loaded.id), distinctName(session.link, loaded)),
  ].filter(Boolean);
  return others.length > 0 ? <p class="hint">{others.join(" ")}</p> : null;
}
