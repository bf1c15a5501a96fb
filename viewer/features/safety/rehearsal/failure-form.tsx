import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { FAILURES, type Failure } from "#contract/limits/simulation-conditions.ts";
import { useScene } from "#scene/scene.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { NumberRow } from "#ui/forms/text-field.tsx";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { readFailure } from "./failure-input.ts";
import { rehearsalStateOf } from "./rehearsal-state.ts";
import { strings } from "./strings.ts";

export function FailureForm({ durationS }: { durationS: number }): JSX.Element {
  const session = useSession();
  const state = rehearsalStateOf(useScene());
  const { failureDraft } = state;
  const { failure, idsText, timeText } = failureDraft.value;
  const edit = (change: Partial<typeof failureDraft.value>): void => {
    failureDraft.value = { ...failureDraft.value, ...change };
  };
  const selected = `${session.selection.id.value ?? ""}`;
  useLayoutEffect(() => session.selection.suppressInspector(), [session]);
  const bindingId = state.rehearsal.value?.bindingId;
  const rehearsedIds = session.link.ownership.value?.bindings.find(({ id }) => id === bindingId)?.droneIds;
  const { droneIds, timeS, idsFault, timeFault } = useMemo(
    () => readFailure(idsText.trim() || selected, timeText, { droneIds: rehearsedIds ?? [], durationS }),
    [idsText, selected, timeText, rehearsedIds, durationS],
  );
  const order = { failure, droneIds, ...(timeS !== undefined && { timeS }) };
  const text = strings();
  return (
    <div class="field failure-form">
      <Allowed needs="addFailure">
        <Choice<Failure>
          look="option-row"
          label={text.failure}
          options={FAILURES}
          names={text.failureNames}
          value={failure}
          onChange={(failure) => edit({ failure })}
        />
        <NumberRow
          label={text.drones}
          unit=""
          value={idsText}
          example={selected ? text.selected(selected) : text.idsExample}
          isInvalid={!!idsFault}
          onInput={(idsText) => edit({ idsText })}
        />
        <NumberRow
          label={text.when}
          unit=""
          value={timeText}
          example={text.now}
          isInvalid={!!timeFault}
          onInput={(timeText) => edit({ timeText })}
        />
      </Allowed>
      {idsFault && <Alert text={text[idsFault]} />}
      {timeFault && (
        <Alert text={timeFault === "afterEnd" ? text.afterEnd(formatShowTime(durationS, 1)) : text.badTime} />
      )}
      <CommandButton
        label={timeS === undefined ? text.failNow : text.failLater}
        look="raised"
        needs="addFailure"
        disabled={droneIds.length === 0 || !!timeFault}
        run={() => state.ask(() => session.link.stage.addFailure(order))}
      />
    </div>
  );
}
