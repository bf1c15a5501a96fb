import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import { Allowed, useNeedToEdit, useWhyNot, WhyNot } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { showStrings } from "#session/shows/strings.ts";
import { Slot } from "#session/slots/slots.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { strings as musicStrings } from "../music/strings.ts";
import { strings as versionStrings } from "../versions/strings.ts";
import { loadLabelOf } from "./describe-show.ts";
import { loadShow } from "./load-show.ts";
import { exportsOf } from "./show-exports.ts";
import { strings } from "./strings.ts";

/** What opens a form in the card. */
export type Task = "rename" | "bake" | "music" | "versions";

interface Props {
  show: ShowSummary;
  isLoaded: boolean;
  onChoose(task: Task): void;
}

/** Offers only what this kind of show takes. A recording in progress can only be renamed or exported. */
export function ShowMenu({ show, isLoaded, onChoose }: Props): JSX.Element {
  const session = useSession();
  const { link } = session;
  const text = strings();
  const [leftOut, setLeftOut] = useState<string>();
  const needToEdit = useNeedToEdit("patchShow", show.id);
  // The panel gives the reasons that hold for every show.
  const isExplained = !!useWhyNot("importShow");
  const isFinished = !show.isRecording;
  const isCompared = isLoaded && link.transport.value?.mode === "compare";
  return (
    <div class="chips">
      {isFinished && <Slot name="showActions" props={{ show }} />}
      {isFinished && show.kind === "recording" && !isLoaded && <LoadButton show={show} />}
      {isFinished && <LoadButton show={show} toCompare={!isCompared} />}
      {isFinished && show.kind === "recording" && (
        <Allowed needs="bakeShow">
          <Button label={text.bakeMenu} class="raised" onClick={() => onChoose("bake")} />
        </Allowed>
      )}
      <Allowed needs={needToEdit}>
        <Button label={text.rename} class="raised" onClick={() => onChoose("rename")} />
        {show.kind === "curves" && (
          <Button label={musicStrings().menu} class="raised" onClick={() => onChoose("music")} />
        )}
      </Allowed>
      {show.kind === "curves" && (
        <Button label={versionStrings().menu} class="raised" onClick={() => onChoose("versions")} />
      )}
      {exportsOf(session, show).map(({ label, leftOut, run }) => (
        <CommandButton key={label} label={label} look="raised" run={() => run().then(() => setLeftOut(leftOut))} />
      ))}
      {isFinished && (
        <CommandButton
          label={text.delete}
          needs={needToEdit}
          look="raised"
          confirm={{
            question: text.deleteQuestion(distinctName(link, show)),
            consequence: showStrings().deleteConsequence,
          }}
          run={() => link.stage.deleteShow(show.id, { revision: show.revision })}
        />
      )}
      {!isExplained && <WhyNot needs={needToEdit} />}
      {leftOut && (
        <p class="hint warning" role="status">
          {leftOut}
        </p>
      )}
    </div>
  );
}

/** Loading stops the show that is playing, for the whole venue, so then it asks. */
export function LoadButton({ show, toCompare = false }: { show: ShowSummary; toCompare?: boolean }): JSX.Element {
  const session = useSession();
  const { stage, isPlaying } = session.link;
  const isReplay = show.kind === "recording" && !toCompare;
  return (
    <CommandButton
      label={toCompare ? strings().loadToCompare : loadLabelOf(show)}
      hint={isReplay ? strings().replayHint : undefined}
      needs={isReplay ? { endpoint: "loadShow", endsReview: true } : "loadShow"}
      look="raised"
      confirm={isPlaying.value ? showStrings().interrupt : undefined}
      run={() => (toCompare ? stage.loadShow(show.id, "compare") : loadShow(session, show))}
    />
  );
}
