import type { JSX, TargetedEvent } from "preact";
import { useState } from "preact/hooks";
import type { Cue, ShowSummary } from "#client/index.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { IconButton } from "#session/controls/icon-button.tsx";
import { useSession } from "#session/session.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { Dialog } from "#ui/widgets/dialog.tsx";
import { ICONS } from "#ui/widgets/transport-icons.ts";
import { RenameForm } from "../library/rename-form.tsx";
import { goTo, saveCues } from "./cues.ts";
import { strings } from "./strings.ts";

const MOST_LISTED = 200;

export function CueList({ show, onClose }: { show: ShowSummary; onClose(): void }): JSX.Element {
  const { playback } = useSession();
  const [openedAtS] = useState(playback.timeS());
  const { cues } = show;
  const passed = cues.filter(({ timeS }) => timeS < openedAtS).length;
  const first = Math.max(0, Math.min(passed - MOST_LISTED / 2, cues.length - MOST_LISTED));
  const text = strings();
  const close = { label: commonStrings().close, look: "raised" };
  return (
    <Dialog title={text.cues} class="cue-list" buttons={[close]} onClose={onClose}>
      {cues.length === 0 && <p>{text.noCues}</p>}
      {cues.length > MOST_LISTED && <p>{text.nearestCues(MOST_LISTED)}</p>}
      <ul>
        {cues.slice(first, first + MOST_LISTED).map((cue) => (
          <CueRow key={cue.timeS} show={show} cue={cue} />
        ))}
      </ul>
    </Dialog>
  );
}

function CueRow({ show, cue }: { show: ShowSummary; cue: Cue }): JSX.Element {
  const session = useSession();
  const [task, setTask] = useState<"rename" | "remove">();
  const removal = useCommand();
  const text = strings();
  const replaceWith = (seen: ShowSummary, replacement: Cue[]): Promise<unknown> =>
    saveCues(session, seen, [...show.cues.filter((other) => other !== cue), ...replacement]);
  const onAnswer = (isConfirmed: boolean): void => {
    setTask(undefined);
    if (isConfirmed) removal.run(() => replaceWith(show, []));
  };
  const jump = (click: TargetedEvent<HTMLButtonElement>): void => {
    click.currentTarget.closest("dialog")?.close();
    goTo(session, cue.timeS);
  };
  if (task === "rename") {
    const save = (name: string, seen: ShowSummary): Promise<unknown> => replaceWith(seen, [{ ...cue, name }]);
    return (
      <li>
        <RenameForm show={show} name={cue.name} save={save} onClose={() => setTask(undefined)} />
      </li>
    );
  }
  return (
    <li>
      <Allowed needs="seek">
        <button type="button" onClick={jump}>
          <time>{formatShowTime(cue.timeS, 2)}</time> <b>{cue.name}</b>
        </button>
      </Allowed>
      <IconButton
        icon={ICONS.rename}
        label={text.renameCue(cue.name)}
        needs="patchShow"
        onClick={() => setTask("rename")}
      />
      <IconButton
        icon={ICONS.remove}
        label={text.deleteCue(cue.name)}
        needs="patchShow"
        onClick={() => setTask("remove")}
      />
      <Refusal error={removal.error} />
      {task === "remove" && (
        <Confirm
          question={text.deleteCue(cue.name)}
          consequence={text.cueGoes}
          action={text.delete}
          onAnswer={onAnswer}
        />
      )}
    </li>
  );
}
