import type { JSX } from "preact";
import type { Simulator } from "#client/index.ts";
import { nameDrones } from "../safety/check/moment-list.tsx";
import { CommandButton } from "../shell/command.tsx";
import { useStation } from "../station.ts";
import { formatShowTime } from "../timeline/clock-face.ts";
import { deskOf } from "./desk.ts";
import { strings } from "./strings.ts";

export function FailureList({ failures }: Pick<Simulator, "failures">): JSX.Element | null {
  const station = useStation();
  const text = strings();
  if (failures.length === 0) return null;
  return (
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
            needs={deskOf(station).rehearsal.value?.showId ? "transport" : "operator"}
            run={() => deskOf(station).ask(() => station.link.stage.deleteFailure(id))}
          />
        </li>
      ))}
    </ul>
  );
}
