import type { JSX } from "preact";
import { parseIdRanges } from "#core/drones/id-ranges.ts";
import { Refusal } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { errorText } from "#ui/language/messages.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { Confirm } from "#ui/widgets/confirm.tsx";
import { labelOfValue, textOfTime, UNITS } from "./curve-units.ts";
import type { EditSession } from "./edit-session.ts";
import type { Edit } from "./edits.ts";
import { strings } from "./strings.ts";

/** Shows what was not saved and why, unless a field shows that itself. */
export function SaveFailureNotice({ editing }: { editing: EditSession }): JSX.Element | null {
  const saveFailure = editing.saveFailure.value;
  if (!saveFailure || saveFailure.field) return null;
  const { cause, error, unsaved } = saveFailure;
  const text = strings();
  const hasOffer = unsaved.length > 0;
  const stale = hasOffer ? text.stale : text.staleStep;
  return (
    <div class="editor-notice">
      <div>
        {cause === "error" ? (
          <Refusal error={error} />
        ) : (
          <Alert look="warning" text={cause === "gone" ? text.gone : stale} />
        )}
        {hasOffer && <p>{text.unsaved(describe(unsaved[0].edit), unsaved.length - 1)}</p>}
      </div>
      {hasOffer && <Button label={text.applyAgain} class="raised" onClick={() => editing.applyAgain()} />}
      <Button
        label={hasOffer ? text.discard : commonStrings().close}
        onClick={() => (editing.saveFailure.value = undefined)}
      />
    </div>
  );
}

export function ReadNotice({ editing }: { editing: EditSession }): JSX.Element | null {
  const error = editing.readError.value;
  if (error === undefined) return null;
  return <Alert look="editor-notice warning" text={commonStrings().unreadable(errorText(error))} />;
}

export function OverwriteQuestion({ editing }: { editing: EditSession }): JSX.Element | null {
  const direction = editing.question.value;
  const step = direction && editing.history.next(direction);
  if (!step) return null;
  const text = strings();
  const onAnswer = (isConfirmed: boolean): void => {
    editing.question.value = undefined;
    if (isConfirmed) void editing.take(direction, true);
  };
  return (
    <Confirm
      question={text.overwriteQuestion}
      consequence={text.overwriteConsequence(describe(step.edit))}
      action={text[direction]}
      onAnswer={onAnswer}
    />
  );
}

function describe(edit: Edit): string {
  const { edits, curves } = strings();
  switch (edit.kind) {
    case "keys": {
      const count = Math.max(edit.change.before.length, edit.change.after.length);
      if (count > 1) return edits.changeKeys(edit.droneId, curves[edit.curve], formatCount(count));
      const [key] = edit.change.after;
      if (!key) return edits.deleteKey(edit.droneId, curves[edit.curve], edit.change.before[0]?.timeS ?? 0);
      return edits.setKey(edit.droneId, curves[edit.curve], key.timeS, labelOfValue(UNITS[edit.curve], key.value));
    }
    case "range":
    case "undoRange": {
      const { ids, startS, endS } = edit.request;
      return edits[edit.kind](formatCount(parseIdRanges(ids).length), textOfTime(startS), textOfTime(endS));
    }
    case "recording":
      return edits.recording(edit.droneId, edit.isRecording);
    case "addSection":
      return edits.addSection(edit.section.droneId);
    case "removeSection":
      return edits.removeSection(edit.droneId);
    case "renameTrack":
      return edits.renameTrack(edit.track.name, edit.name);
    default:
      return edits[edit.kind](edit.track.name);
  }
}
