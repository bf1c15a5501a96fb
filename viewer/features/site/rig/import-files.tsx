import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useWhyNot } from "#session/controls/allowed.tsx";
import { perSession, type Session, useSession } from "#session/session.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { upload } from "#ui/files/upload.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { CancellableTask } from "#ui/state/cancellable-task.ts";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { Progress } from "#ui/widgets/progress.tsx";
import { strings } from "./strings.ts";

// Kept outside the panel, so that closing it neither cancels the upload nor loses its error.
const importOf = perSession(() => ({
  task: new CancellableTask<{ name: string }>(),
  share: signal(0),
  unconfirmed: signal<File[] | undefined>(),
}));

const isProfile = ({ name }: File): boolean => /\.gdtf$/i.test(name);

/** Asks first if they would replace a rig. */
export function chooseRigFiles(session: Session, files: File[]): void {
  if (session.link.venue.peek()?.rig && !files.every(isProfile)) importOf(session).unconfirmed.value = files;
  else void importFiles(session, files);
}

/** Profiles go last, since a rig would replace them. */
async function importFiles(session: Session, files: File[]): Promise<void> {
  const { task, share } = importOf(session);
  for (const file of files.toSorted((a, b) => Number(isProfile(a)) - Number(isProfile(b)))) {
    const url = session.link.stage.importRigUrl(file.name);
    share.value = 0;
    if (!(await task.run({ name: file.name }, (signal) => upload(url, file, signal, (sent) => (share.value = sent)))))
      return;
  }
}

export function ImportFiles(): JSX.Element {
  const session = useSession();
  const { task, share, unconfirmed } = importOf(session);
  const whyNot = useWhyNot("importRig");
  const [running, failure, files] = [task.running.value, task.failure.value, unconfirmed.value];
  const text = strings();
  const onAnswer = (isConfirmed: boolean): void => {
    unconfirmed.value = undefined;
    if (isConfirmed && files) void importFiles(session, files);
  };
  return (
    <>
      <div class="beside-title">
        <FileButton
          label={text.importFile}
          hint={whyNot}
          accept=".mvr,.gdtf"
          takes="files"
          disabled={!!whyNot}
          isBusy={!!running}
          onPick={(picked) => chooseRigFiles(session, picked)}
        />
      </div>
      {running && (
        <Progress
          label={text.importing(running.name)}
          progress={share.value < 1 ? share.value : null}
          cancel={running.cancel}
        />
      )}
      <Refusal error={failure?.error} />
      {files && <Confirm {...text.replaceRig} onAnswer={onAnswer} />}
    </>
  );
}
