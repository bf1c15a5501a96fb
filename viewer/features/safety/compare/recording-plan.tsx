import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { CommandButton } from "#session/controls/command-button.tsx";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { ShowChoice } from "#session/shows/show-choice.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { checkerOf } from "../check/checker.ts";
import { NumberForm } from "./number-form.tsx";
import { strings } from "./strings.ts";

const POLL_MS = 1000;

/** Chooses the show that a recording was meant to fly. */
export function RecordingPlan({ recordingId }: { recordingId: string }): JSX.Element {
  const session = useSession();
  const { link } = session;
  const reading = usePoll(link, recordingId, POLL_MS, () => link.stage.getRecordingPlan(recordingId));
  /** The response to a change, shown until the next poll. */
  const [answer, setAnswer] = useState<{ over: typeof reading; plan: { showId: string | null; offsetS: number } }>();
  const command = useCommand();
  const plan = answer && answer.over === reading ? answer.plan : valueIn(reading);
  const save = async (showId: string | null, offsetS: number): Promise<void> => {
    setAnswer({ over: reading, plan: await link.stage.setRecordingPlan(recordingId, { showId, offsetS }) });
    checkerOf(session).noteChange(recordingId, "plan");
  };
  const text = strings();
  const shows = link.shows.value?.shows.filter(({ id, kind }) => kind === "curves" || id === plan?.showId) ?? [];
  const isInLibrary = shows.some(({ id }) => id === plan?.showId);
  return (
    <section class="part">
      <h3>{text.recording}</h3>
      <PollFailure reading={reading} />
      {plan && (
        <ShowChoice
          label={text.recordingPlan}
          shows={plan.showId && !isInLibrary ? [{ id: plan.showId, name: text.ownCopy }, ...shows] : shows}
          showId={plan.showId ?? ""}
          first={{ id: "", name: text.noPlan }}
          onChange={(showId) => command.run(() => save(showId || null, plan.offsetS))}
        />
      )}
      <Refusal error={command.error} />
      {plan?.showId ? (
        <>
          <NumberForm
            name={`plan offset ${recordingId}`}
            label={text.planOffset}
            value={plan.offsetS}
            save={(offsetS) => save(plan.showId, offsetS)}
          />
          <p class="hint">{text.copyHint}</p>
          {isInLibrary && (
            <CommandButton
              label={text.copyAgain}
              needs="setRecordingPlan"
              look="raised"
              confirm={text.confirmReplace}
              run={() => save(plan.showId, plan.offsetS)}
            />
          )}
        </>
      ) : (
        <p class="hint">{text.recordingHint}</p>
      )}
    </section>
  );
}
