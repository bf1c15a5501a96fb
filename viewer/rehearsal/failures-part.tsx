import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Simulator } from "../../client/index.ts";
import { FAILURES, type Failure } from "../../lib/simulation/conditions.ts";
import { parseIds } from "../fleet/search.ts";
import { Allowed } from "../people/allowed.tsx";
import { nameDrones } from "../safety/check/moment-list.tsx";
import { CommandButton } from "../shell/command.tsx";
import { NumberRow } from "../shell/number-row.tsx";
import { useStation } from "../station.ts";
import { formatShowTime } from "../timeline/clock-face.ts";
import { deskOf } from "./desk.ts";
import { showTimeFromText } from "./draft.ts";
import { OptionRow } from "./option-row.tsx";
import { strings } from "./strings.ts";

export function FailuresPart({ failures }: Pick<Simulator, "failures">): JSX.Element {
  const station = useStation();
  const text = strings();
  return (
    <section class="part">
      <h3>{text.failures}</h3>
      <FailureForm />
      {failures.length > 0 && (
        <ul class="failure-list" aria-label={text.failures}>
          {failures.map(({ id, failure, droneIds, timeS, hasHappened }) => (
            <li key={id}>
              <div>
                <b>{text.failureNames[failure]}</b> · {nameDrones(droneIds)}
                <p class="hint">
                  {timeS !== undefined && `${formatShowTime(timeS, 1)} · `}
                  {hasHappened ? text.happened : text.waiting}
                </p>
              </div>
              <CommandButton
                label={text.remove}
                needs="operator"
                run={() => deskOf(station).ask(() => station.link.stage.deleteFailure(id))}
              />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

function FailureForm(): JSX.Element {
  const station = useStation();
  const [failure, setFailure] = useState<Failure>("motor-cut");
  const [idsText, setIdsText] = useState("");
  const [timeText, setTimeText] = useState("");
  const selected = `${station.selectedId.value ?? ""}`;
  const droneIds = useMemo(() => parseIds(idsText.trim() || selected), [idsText, selected]);
  const when = timeText.trim() ? { timeS: showTimeFromText(timeText) } : undefined;
  const areIdsBad = !droneIds && idsText.trim() !== "";
  const isTimeBad = Number.isNaN(when?.timeS);
  const order = droneIds && !isTimeBad ? { failure, droneIds, ...when } : undefined;
  const text = strings();
  return (
    <div class="field failure-form">
      <Allowed needs="operator">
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
          isInvalid={areIdsBad}
          onInput={setIdsText}
        />
        <NumberRow
          label={text.when}
          unit=""
          text={timeText}
          placeholder={text.now}
          isInvalid={isTimeBad}
          onInput={setTimeText}
        />
      </Allowed>
      {(areIdsBad || isTimeBad) && (
        <p class="error" role="alert">
          {areIdsBad ? text.badIds : text.badTime}
        </p>
      )}
      <CommandButton
        label={when ? text.failLater : text.failNow}
        look="raised"
        needs="operator"
        disabled={!order}
        run={async () => order && deskOf(station).ask(() => station.link.stage.addFailure(order))}
      />
    </div>
  );
}
