import type { JSX } from "preact";
import { WhyNot } from "#session/controls/allowed.tsx";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { useSession } from "#session/session.ts";
import { ShowChoice } from "#session/shows/show-choice.tsx";
import { LIVE, ownerChoicesOf, ownerOf, useFreshLimits, useNeedToChange } from "./limits-store.ts";

interface Props {
  panel: "limits" | "fences";
  label: string;
  /** What the menu calls `LIVE`. */
  liveName: string;
}

/** Chooses whose limits or fences a panel shows, and keeps those up to date. */
export function OwnerChoice({ panel, label, liveName }: Props): JSX.Element {
  const session = useSession();
  const owner = ownerOf(session, panel);
  const needs = useNeedToChange(owner);
  const reading = useFreshLimits(owner);
  const choose = (id: string): void => {
    ownerChoicesOf(session)[panel].value = id;
  };
  return (
    <>
      <div class="show-row">
        <ShowChoice label={label} showId={owner} first={{ id: LIVE, name: liveName }} onChange={choose} />
      </div>
      <WhyNot needs={needs} />
      <PollFailure reading={reading} />
    </>
  );
}
