import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ShowSummary } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { TextField } from "#ui/forms/text-field.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { numberFromText } from "#ui/language/quantities.ts";
import { hasOwnJob, startJob } from "../jobs/jobs.tsx";
import { strings } from "./strings.ts";

export function BakeForm({ show, onClose }: { show: ShowSummary; onClose(): void }): JSX.Element {
  const session = useSession();
  const { stage } = session.link;
  const [typed, setTyped] = useState("");
  const toleranceCm = typed.trim() ? numberFromText(typed) : undefined;
  const isWrong = toleranceCm !== undefined && !(toleranceCm >= 0);
  const text = strings();
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    void startJob(session, "bake", show.name, (signal) => stage.bakeShow(show.id, { toleranceCm }, { signal }));
    onClose();
  };
  return (
    <form class="part" onSubmit={onSubmit}>
      <TextField
        label={text.tolerance}
        example={text.usualTolerance}
        value={typed}
        complaint={isWrong && text.badTolerance}
        onInput={setTyped}
      />
      <p class="hint">{text.bakeHint}</p>
      <div class="actions">
        <button type="button" onClick={onClose}>
          {commonStrings().cancel}
        </button>
        <button type="submit" class="primary" disabled={isWrong || hasOwnJob(session)}>
          {text.bake}
        </button>
      </div>
    </form>
  );
}
