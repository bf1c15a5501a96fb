import { type Signal, signal } from "@preact/signals";
import type { Fence, Limits, LimitsInput } from "#client/index.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { Need } from "#session/access/access.ts";
import { useNeedToEdit } from "#session/controls/allowed.tsx";
import { keptDraft } from "#session/controls/kept-draft.ts";
import type { Link } from "#session/link/link.ts";
import { type Reading, usePoll } from "#session/link/use-poll.ts";
import { perSession, type Session, useSession } from "#session/session.ts";
import { chosenShowId } from "#session/shows/chosen-show.ts";
import type { Draft } from "#ui/forms/use-form.ts";
import { isSame } from "../is-same.ts";

/** The owner of the live limits, used in place of a show's id. */
export const LIVE = "";
const POLL_MS = 2000;

/** A cache of limits by owner: `LIVE`, or a show's id. */
class LimitsStore {
  readonly #link: Link;
  readonly #ofShows = signal<ReadonlyMap<string, Limits>>(new Map());
  /** Serialises requests, so that a slow read cannot overwrite a later change. */
  readonly #mutex = new Mutex();

  constructor(link: Link) {
    this.#link = link;
  }

  of(owner: string): Limits | undefined {
    return owner === LIVE ? this.#link.liveLimits.value : this.#ofShows.value.get(owner);
  }

  read(owner: string): Promise<Limits> {
    const { stage } = this.#link;
    return this.#keep(owner, () => (owner === LIVE ? stage.getLiveLimits() : stage.getShowLimits(owner)));
  }

  change(owner: string, change: LimitsInput): Promise<Limits> {
    const { stage } = this.#link;
    return this.#keep(owner, () =>
      owner === LIVE ? stage.patchLiveLimits(change) : stage.patchShowLimits(owner, change),
    );
  }

  /** `edit` gets the latest list, and again if another station changes it meanwhile. */
  changeFences(owner: string, edit: (fences: Fence[]) => Fence[]): Promise<Limits> {
    return this.#keep(owner, () => this.#link.stage.changeFences(edit, owner === LIVE ? undefined : owner));
  }

  reset(showId: string): Promise<Limits> {
    return this.#keep(showId, () => this.#link.stage.resetShowLimits(showId));
  }

  #keep(owner: string, request: () => Promise<Limits>): Promise<Limits> {
    return this.#mutex.run(async () => {
      const limits = await request();
      if (isSame(limits, this.of(owner))) return limits;
      if (owner === LIVE) this.#link.liveLimits.value = limits;
      else this.#ofShows.value = new Map(this.#ofShows.value).set(owner, limits);
      return limits;
    });
  }
}

export const limitsStoreOf = perSession(({ link }) => new LimitsStore(link));

/** Keeps the store's entry fresh while the component is shown. */
export function useFreshLimits(owner: string): Reading<Limits> | undefined {
  const session = useSession();
  // Fences' stage coordinates change with the anchor, so they are read again as soon as it moves.
  const { latitude, longitude } = session.link.status.value?.anchor ?? {};
  return usePoll(session.link, `${owner} ${latitude} ${longitude}`, POLL_MS, () => limitsStoreOf(session).read(owner));
}

export function limitsDraftOf(session: Session, owner: string): Signal<Draft> {
  return keptDraft(session, `limits ${owner}`);
}

/**
 * Each panel has its own choice, so that after a show was checked, a new fence still goes to the site. A show that a
 * colleague loads does not interrupt the typing.
 */
export const ownerChoicesOf = perSession((session) => ({
  limits: chosenShowId(session.link, (showId) => Object.keys(limitsDraftOf(session, showId).peek()).length > 0),
  fences: signal(LIVE),
}));

/** Whose limits or fences a panel shows: those chosen, or else the loaded show's where the job is about a show. */
export function ownerOf(session: Session, panel: "limits" | "fences"): string {
  const { link, layout } = session;
  const chosen = ownerChoicesOf(session)[panel].value;
  if (chosen === LIVE || (chosen && link.shows.value?.shows.some(({ id }) => id === chosen))) return chosen;
  const isAboutShow = panel === "limits" && ["design", "review"].includes(layout.workspace.value);
  return (isAboutShow && link.loadedShow.value?.id) || LIVE;
}

/** The live limits are a setting of the venue; a show's are part of the show. */
export function useNeedToChange(owner: string): Need {
  const needToEdit = useNeedToEdit("patchShowLimits", owner);
  return owner === LIVE ? "patchLiveLimits" : needToEdit;
}
