import type { JSX } from "preact";
import { CommandButton } from "#session/controls/command-button.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { formatBytes } from "#ui/language/quantities.ts";
import { strings } from "../recording/strings.ts";

const POLL_MS = 3000;

/** Says why the next flight may not be recorded, if there is any reason. */
export function RecorderNotices(): JSX.Element | null {
  const { link } = useSession();
  const status = valueIn(usePoll(link, "recorder", POLL_MS, () => link.stage.getRecorder()));
  const text = strings();
  if (!status) return null;
  return (
    <>
      {!status.isOn && <p class="hint">{text.recorderOff}</p>}
      {status.isFailing && <p class="hint warning">{text.recorderFailing}</p>}
      {status.isSpaceLow && (
        <div class="removal-offer">
          <p class="hint warning">
            {text.spaceLow(formatBytes(status.freeBytes ?? 0), formatBytes(status.neededBytes))}
          </p>
          {/* The key withdraws an open question when the offer changes, so that nothing unseen is deleted. */}
          <RemovalOffer key={status.removableIds.join()} ids={status.removableIds} />
        </div>
      )}
    </>
  );
}

function RemovalOffer({ ids }: { ids: string[] }): JSX.Element {
  const { link } = useSession();
  const byId = new Map(link.shows.value?.shows.map((show) => [show.id, show]));
  const offered = ids.flatMap((id) => byId.get(id) ?? []);
  const text = strings();
  if (offered.length === 0) return <p class="hint">{text.nothingToRemove}</p>;
  const size = formatBytes(offered.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0));
  const remove = async (): Promise<void> => {
    for (const { id, revision } of offered) await link.stage.deleteShow(id, { revision });
  };
  return (
    <>
      <p class="hint">{text.oldest}</p>
      <ul>
        {offered.map((show) => (
          <li key={show.id}>
            {distinctName(link, show)} · {formatBytes(show.sizeBytes)}
          </li>
        ))}
      </ul>
      <CommandButton
        label={text.remove}
        look="raised"
        needs="deleteShow"
        confirm={{ question: text.removeQuestion(offered.length, size), consequence: text.removeConsequence }}
        run={remove}
      />
    </>
  );
}
