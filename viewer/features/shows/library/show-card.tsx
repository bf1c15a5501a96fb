import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import { isSimulated, isSimulatedNote } from "#model/shows/simulated.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { IconButton } from "#session/controls/icon-button.tsx";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { revealRequestOf } from "#session/shows/reveal-show.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Notes } from "#ui/widgets/notes.tsx";
import { ImportAgain } from "../import/import-again.tsx";
import { lastImportOf } from "../import/importer.ts";
import { MusicForm } from "../music/music-form.tsx";
import { strings as recordingStrings } from "../recording/strings.ts";
import { VersionsForm } from "../versions/versions-form.tsx";
import { BakeForm } from "./bake-form.tsx";
import { factsOf } from "./describe-show.ts";
import { RenameForm } from "./rename-form.tsx";
import { LoadButton, ShowMenu, type Task } from "./show-menu.tsx";
import { strings } from "./strings.ts";

const MORE_ICON = "M4.5 10h.2M9.9 10h.2M15.3 10h.2";

export function ShowCard({ show, isLoaded }: { show: ShowSummary; isLoaded: boolean }): JSX.Element {
  const session = useSession();
  const { link } = session;
  const card = useRef<HTMLLIElement>(null);
  const [task, setTask] = useState<"choose" | Task>();
  const revealRequest = revealRequestOf(session);
  const request = revealRequest.value?.showId === show.id ? revealRequest.value : undefined;
  useLayoutEffect(() => {
    if (!request) return;
    if (request.opensMenu) setTask("choose");
    card.current?.scrollIntoView({ block: "nearest" });
    revealRequest.value = undefined;
  }, [request, revealRequest]);
  useLayoutEffect(() => void (task && card.current?.scrollIntoView({ block: "nearest" })), [task]);

  const text = strings();
  const name = distinctName(link, show);
  const isLastImport = lastImportOf(session).value?.showId === show.id;
  const warnings = show.notes.filter((note) => !isSimulatedNote(note));
  const close = (): void => setTask(undefined);
  const rename = (name: string, { revision }: ShowSummary): Promise<unknown> =>
    link.stage.patchShow(show.id, { name }, { revision });
  return (
    <li ref={card} class="show-card" aria-label={name} aria-current={isLoaded}>
      <header>
        <h3>{name}</h3>
        <MainAction show={show} isLoaded={isLoaded} />
        {show.kind === "recording" && <ReviewButton id={show.id} />}
        <IconButton
          icon={MORE_ICON}
          label={text.more}
          pressed={!!task}
          onClick={() => setTask(task ? undefined : "choose")}
        />
      </header>
      <p class="hint show-facts">
        {isSimulated(show) && <b title={text.simulatedHint}>{text.simulated}</b>}
        {show.isAutomatic && <b title={recordingStrings().automaticHint}>{recordingStrings().automatic}</b>}
        {factsOf(show).map((fact, index) => (
          <>
            {index > 0 && " · "}
            <span>{fact}</span>
          </>
        ))}
      </p>
      {task === "choose" && <ShowMenu show={show} isLoaded={isLoaded} onChoose={setTask} />}
      {task === "rename" && <RenameForm show={show} name={show.name} save={rename} onClose={close} />}
      {task === "bake" && <BakeForm show={show} onClose={close} />}
      {task === "music" && <MusicForm show={show} onClose={close} />}
      {task === "versions" && <VersionsForm show={show} onClose={close} />}
      {warnings.length > 0 && (
        <details open={isLoaded || isLastImport || show.isRecording}>
          <summary class="hint warning">{text.warnings(warnings.length)}</summary>
          <Notes notes={warnings} />
        </details>
      )}
      {isLastImport && (
        <Allowed needs="importShow">
          <ImportAgain />
        </Allowed>
      )}
    </li>
  );
}

function ReviewButton({ id }: { id: string }): JSX.Element {
  const { review } = useSession();
  const text = strings();
  if (review.flight.value?.id === id) return <span class="loaded">{text.inReview}</span>;
  return <Button label={text.review} title={text.reviewHint} class="raised" onClick={() => review.open(id)} />;
}

function MainAction({ show, isLoaded }: { show: ShowSummary; isLoaded: boolean }): JSX.Element | null {
  const { stage } = useSession().link;
  if (isLoaded) return <span class="loaded">{strings().loaded}</span>;
  if (!show.isRecording) return show.kind === "recording" ? null : <LoadButton show={show} />;
  const stop = (): Promise<unknown> => stage.stopRecording(show.id);
  const text = recordingStrings();
  const confirm = show.isAutomatic ? text.stopAutomatic : undefined;
  return <CommandButton label={text.stop} look="raised" needs="stopRecording" confirm={confirm} run={stop} />;
}
