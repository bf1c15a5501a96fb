import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ImportOptions, ShowSummary, ShowVersion, ShowVersions } from "#client/index.ts";
import { displayName } from "#contract/messages/built-in-names.ts";
import { Allowed, useNeedToEdit, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { approvalText } from "#session/shows/approval-text.ts";
import { showStrings } from "#session/shows/strings.ts";
import { type ChosenFile, nameOf, pickedFiles } from "#ui/files/chosen-files.ts";
import { FileButton } from "#ui/files/file-button.tsx";
import { pack } from "#ui/files/pack.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatDateTime } from "#ui/language/date-time.ts";
import { formatBytes } from "#ui/language/quantities.ts";
import { language } from "#ui/language/strings.ts";
import { Button } from "#ui/widgets/button.tsx";
import { OptionsForm } from "../import/import-again.tsx";
import { lastImportOf } from "../import/importer.ts";
import { strings as importStrings } from "../import/strings.ts";
import { hasOwnJob, startJob } from "../jobs/own-job.ts";
import { strings } from "./strings.ts";
import { Changes } from "./version-changes.tsx";

/** Another station's approval or deletion leaves the show's revision as it is, so the list is asked for again. */
const REFRESH_MS = 5000;

export function VersionsForm({ show, onClose }: { show: ShowSummary; onClose(): void }): JSX.Element {
  const { stage } = useSession().link;
  const [{ list, error }, setAnswer] = useState<{ list?: ShowVersions; error?: unknown }>({});
  const [asked, setAsked] = useState(0);
  const refresh = (): void => setAsked((count) => count + 1);
  useEffect(() => {
    const cancel = new AbortController();
    const { signal } = cancel;
    const timer = setTimeout(refresh, REFRESH_MS);
    stage.getVersions({ params: { id: show.id }, signal }).then(
      (list) => setAnswer({ list }),
      (error: unknown) => signal.aborted || setAnswer({ error }),
    );
    return () => {
      clearTimeout(timer);
      cancel.abort();
    };
  }, [stage, show.id, show.revision, asked]);
  return (
    <div class="part show-versions">
      <Replace show={show} onDone={refresh} />
      <Refusal error={error} />
      <ul aria-label={strings().versions}>
        {list?.revisions.map((entry) => (
          <Version key={entry.version} show={show} entry={entry} approval={list.approval} onDone={refresh} />
        ))}
      </ul>
      <div class="chips">
        <Button label={commonStrings().close} onClick={onClose} />
      </div>
    </div>
  );
}

function Replace({ show: { id, revision }, onDone }: { show: ShowSummary; onDone(): void }): JSX.Element {
  const session = useSession();
  const need = useNeedToEdit("addVersion", id);
  const [attempt, setAttempt] = useState<{ files: ChosenFile[]; options: ImportOptions }>();
  const text = strings();
  const isBusy = hasOwnJob(session);

  function replace(files: ChosenFile[], options: ImportOptions = {}): void {
    const filename = nameOf(files);
    setAttempt({ files, options });
    // Or a refusal would offer to import other files again.
    lastImportOf(session).value = undefined;
    void startJob(session, { kind: "open", name: filename }, async (signal) => {
      const file = await pack(files, signal, () => {});
      await session.link.stage.addVersion({ params: { id }, query: { ...options, filename }, file, revision, signal });
    }).then(onDone);
  }

  const onPick = (files: File[]): void => replace(pickedFiles(files));
  return (
    <>
      <Allowed needs={need}>
        <div class="chips">
          <FileButton label={text.replace} takes="files" disabled={isBusy} onPick={onPick} />
          <FileButton label={text.replaceFolder} takes="folder" disabled={isBusy} onPick={onPick} />
        </div>
        {attempt && !isBusy && (
          <details class="import-again">
            <summary>{importStrings().options}</summary>
            <OptionsForm used={attempt.options} label={text.again} submit={(given) => replace(attempt.files, given)} />
          </details>
        )}
      </Allowed>
      <WhyNot needs={need} />
      <p class="hint">{text.hint}</p>
    </>
  );
}

interface VersionProps extends Pick<ShowVersions, "approval"> {
  show: ShowSummary;
  entry: ShowVersion;
  onDone(): void;
}

function Version({ show: { id, revision }, entry, approval, onDone }: VersionProps): JSX.Element {
  const { stage } = useSession().link;
  const needToEdit = useNeedToEdit("restoreVersion", id);
  const needToApprove = useNeedToEdit("approveVersion", id);
  const text = strings();
  const { version, isLoaded, changes } = entry;
  const request = { params: { id, version }, revision };
  const own = approval?.version === version ? approval : undefined;
  const addedBy = entry.addedBy && displayName("person", entry.addedBy, language.value);
  const facts = [entry.filename, addedBy, formatDateTime(entry.addedAt), formatBytes(entry.sizeBytes)];
  return (
    <li aria-label={text.version(version)}>
      <b>{text.version(version)}</b>
      {isLoaded && <span class="loaded">{text.loaded}</span>}
      <p class="hint">{[...facts, entry.isEdited && text.edited].filter(Boolean).join(" · ")}</p>
      {own && <p class={own.status === "current" ? undefined : "warning"}>{approvalText(own)}</p>}
      {changes && <Changes changes={changes} isOpen={isLoaded} />}
      <div class="chips">
        {!isLoaded && (
          <CommandButton
            label={text.restore}
            look="raised"
            needs={needToEdit}
            run={() => stage.restoreVersion(request).then(onDone)}
          />
        )}
        {own?.status !== "current" && (
          <CommandButton
            label={text.approve}
            look="raised"
            needs={needToApprove}
            confirm={{ question: text.approveQuestion(version), consequence: text.approveConsequence }}
            run={() => stage.approveVersion(request).then(onDone)}
          />
        )}
        {own && (
          <CommandButton
            label={text.withdraw}
            look="raised"
            needs={needToApprove}
            run={() => stage.withdrawApproval({ params: { id } }).then(onDone)}
          />
        )}
        {!isLoaded && !own && (
          <CommandButton
            label={text.delete}
            look="raised"
            needs={needToEdit}
            confirm={{ question: text.deleteQuestion(version), consequence: showStrings().deleteConsequence }}
            run={() => stage.deleteVersion(request).then(onDone)}
          />
        )}
      </div>
    </li>
  );
}
