import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { PollFailure } from "#session/controls/poll-failure.tsx";
import { usePoll, valueIn } from "#session/link/use-poll.ts";
import { useSession } from "#session/session.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { messageText } from "#ui/language/messages.ts";
import { strings } from "./strings.ts";

const POLL_MS = 10_000;

interface Props {
  recordingId: string;
  droneId: number;
  /** The drone's series should be read again. */
  onChange(): void;
}

/** Attaches, replaces and removes the onboard log of a recording's drone. */
export function AttachedLog({ recordingId, droneId, onChange }: Props): JSX.Element {
  const { link } = useSession();
  const [changes, setChanges] = useState(0);
  const subject = `${recordingId} ${droneId} ${changes}`;
  const reading = usePoll(link, subject, POLL_MS, () => link.stage.getDroneLog(recordingId, droneId));
  const log = valueIn(reading)?.log;
  const command = useCommand();
  const change = async (request: Promise<unknown>): Promise<void> => {
    await request;
    setChanges((count) => count + 1);
    onChange();
  };
  const attach = ([file]: File[]): void =>
    command.run(() => change(link.stage.attachDroneLog(recordingId, droneId, file, { filename: file.name })));
  const text = strings();
  return (
    <section class="part">
      <h3>{text.title}</h3>
      <PollFailure reading={reading} />
      {log === null && <p class="hint">{text.none}</p>}
      {log && <p>{log.filename}</p>}
      {log?.notes.map((note) => (
        <p key={note.detail} class="hint">
          {messageText(note)}
        </p>
      ))}
      <Allowed needs={{ endpoint: "attachDroneLog", touches: undefined }}>
        <FileButton
          label={command.isRunning ? text.working : log ? text.replace : text.attach}
          isBusy={command.isRunning}
          onPick={attach}
        />
      </Allowed>
      {log && (
        <CommandButton
          label={text.remove}
          needs={{ endpoint: "removeDroneLog", touches: undefined }}
          confirm={text.confirmRemove}
          run={() => change(link.stage.removeDroneLog(recordingId, droneId))}
        />
      )}
      <Refusal error={command.error} />
    </section>
  );
}
