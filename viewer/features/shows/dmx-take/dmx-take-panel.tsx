import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import type { DmxTake, ShowDmxTake } from "#contract/api/dmx-take-schemas.ts";
import { DMX_TAKE_EXTENSION } from "#contract/limits/dmx-take-limits.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { downloadStream } from "#ui/files/download.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { Choice } from "#ui/forms/choice.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { messageText } from "#ui/language/messages.ts";
import { formatBytes } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { strings } from "./strings.ts";

const POLL_MS = 1000;

type Props = { show: ShowSummary } & ShowDmxTake;

export function DmxTakePanel(): JSX.Element {
  const show = useSession().link.loadedShow.value;
  return show?.kind === "curves" ? <TakeOfShow show={show} /> : <p class="panel-body hint">{strings().loadShow}</p>;
}

function TakeOfShow({ show }: { show: ShowSummary }): JSX.Element {
  const { link } = useSession();
  const reading = usePoll(link, show.id, POLL_MS, () => link.stage.getDmxTake({ params: { id: show.id } }));
  const about = valueIn(reading);
  const text = strings();
  return (
    <div class="panel-body">
      <PollFailure reading={reading} />
      {about && <p>{about.take ? summaryOf(about.take) : text.none}</p>}
      {about && (about.capture ? <Capture show={show} {...about} /> : <Sources show={show} {...about} />)}
      <p class="hint">{text.whoWins}</p>
    </div>
  );
}

function Capture({ show: { id }, take, capture }: Props): JSX.Element {
  const { stage } = useSession().link;
  const { universes = [], sizeBytes = 0, failure } = capture ?? {};
  const text = strings();
  return (
    <>
      {!failure && <p role="status">{text.capturing(formatIdRanges(universes), formatBytes(sizeBytes))}</p>}
      <Alert look="warning" text={failure ? messageText(failure) : universes.length === 0 ? text.noDesk : undefined} />
      <div class="chips">
        <CommandButton
          label={text.save}
          look="primary"
          needs="saveDmxCapture"
          confirm={take ? text.replacing : undefined}
          run={() => stage.saveDmxCapture({ params: { id } })}
        />
        <CommandButton
          {...text.discard}
          look="raised"
          needs="discardDmxCapture"
          run={() => stage.discardDmxCapture({ params: { id } })}
        />
      </div>
    </>
  );
}

function Sources({ show: { id }, take, revision }: Props): JSX.Element {
  const { link } = useSession();
  const { stage } = link;
  const edit = { params: { id }, revision };
  const recordings = link.shows.value?.shows.filter(({ staging, isRecording }) => staging.dmx && !isRecording) ?? [];
  const [chosenId, choose] = useState<string>();
  const chosen = recordings.find((one) => one.id === chosenId) ?? recordings.at(0);
  const [picked, pick] = useState<File>();
  const uploading = useCommand();
  const upload = (file: File) => uploading.run(() => stage.uploadDmxTake({ ...edit, file }));
  const text = strings();
  return (
    <>
      <div class="chips">
        <CommandButton
          label={text.capture}
          look="raised"
          needs="startDmxCapture"
          run={() => stage.startDmxCapture(edit)}
        />
        <Allowed needs="uploadDmxTake">
          <FileButton
            label={text.upload}
            accept={`.${DMX_TAKE_EXTENSION}`}
            isBusy={uploading.isRunning}
            onPick={([file]) => (take ? pick(file) : upload(file))}
          />
        </Allowed>
        {take && (
          <>
            <CommandButton
              label={text.download}
              look="raised"
              run={() =>
                downloadStream(stage.dmxTakeUrl(id), (signal) => stage.downloadDmxTake({ params: { id }, signal }))
              }
            />
            <CommandButton {...text.delete} look="raised" needs="deleteDmxTake" run={() => stage.deleteDmxTake(edit)} />
          </>
        )}
      </div>
      <Refusal error={uploading.error} />
      {picked && (
        <Confirm
          {...text.replacing}
          action={text.replace}
          onAnswer={(isConfirmed) => {
            pick(undefined);
            if (isConfirmed) upload(picked);
          }}
        />
      )}
      {chosen && (
        <>
          <Choice
            label={text.recording}
            options={recordings}
            value={chosen}
            names={(one) => distinctName(link, one)}
            onChange={(one) => choose(one.id)}
          />
          <div class="chips">
            <CommandButton
              label={text.copy}
              look="raised"
              needs="copyDmxTake"
              confirm={take ? text.replacing : undefined}
              run={() => stage.copyDmxTake({ ...edit, body: { recordingId: chosen.id } })}
            />
          </div>
        </>
      )}
    </>
  );
}

function summaryOf({ spans, universes, sizeBytes }: DmxTake): string {
  const span = [spans[0].fromS, spans[spans.length - 1].toS].map((timeS) => formatShowTime(timeS)).join("–");
  return strings().summary(span, formatIdRanges(universes), formatBytes(sizeBytes));
}
