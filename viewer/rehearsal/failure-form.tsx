import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { FAILURES, type Failure } from "#contract/limits/simulation-conditions.ts";
import { useSelectionInPlace } from "../inspector/selection.ts";
import { Allowed } from "../people/allowed.tsx";
import { CommandButton } from "../shell/command.tsx";
import { NumberRow } from "../shell/number-row.tsx";
import { useStation } from "../station.ts";
import { formatShowTime } from "../timeline/clock-face.ts";
import { deskOf } from "./desk.ts";
import { readOrder } from "./failure-order.ts";
import { OptionRow } from "./option-row.tsx";
import { strings } from "./strings.ts";

export function FailureForm({ durationS }: { durationS: number }): JSX.Element {
  const station = useStation();
  const [failure, setFailure] = useState<Failure>("motor-cut");
  const [idsText, setIdsText] = useState("");
  const [timeText, setTimeText] = useState("");
  const selected = `${station.selectedId.value ?? ""}`;
  useSelectionInPlace(station);
  const bindingId = deskOf(station).rehearsal.value?.bindingId;
  const rehearsedIds = station.link.ownership.value?.bindings.find(({ id }) => id === bindingId)?.droneIds;
  const { droneIds, timeS, idsFault, timeFault } = useMemo(
    () => readOrder(idsText.trim() || selected, timeText, { droneIds: rehearsedIds ?? [], durationS }),
    [idsText, selected, timeText, rehearsedIds, durationS],
  );
  const order = { failure, droneIds, ...(timeS !== undefined && { timeS }) };
  const text = strings();
  return (
    <div class="field failure-form">
      <Allowed needs="transport">
        <OptionRow<Failure>
          label={text.failure}
          options={FAILURES}
          names={text.failureNames}
          value={failure}
          onChange={setFailure}
        />
        <NumberRow
          label={text.drones}
          unit=""
          text={idsText}
          placeholder={selected ? text.selected(selected) : text.idsExample}
          isInvalid={!!idsFault}
          onInput={setIdsText}
        />
        <NumberRow
          label={text.when}
          unit=""
          text={timeText}
          placeholder={text.now}
          isInvalid={!!timeFault}
          onInput={setTimeText}
        />
      </Allowed>
      {idsFault && (
        <p class="error" role="alert">
          {text[idsFault]}
        </p>
      )}
      {timeFault && (
        <p class="error" role="alert">
          {timeFault === "afterEnd" ? text.afterEnd(formatShowTime(durationS, 1)) : text.badTime}
        </p>
      )}
      <CommandButton
        label={timeS === undefined ? text.failNow : text.failLater}
        look="raised"
        needs="transport"
        disabled={droneIds.length === 0 || !!timeFault}
        run={() => deskOf(station).ask(() => station.link.stage.addFailure(order))}
      />
    </div>
  );
}
