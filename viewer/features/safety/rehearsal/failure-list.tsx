import type { JSX } from "preact";
import type { Simulator } from "#client/index.ts";
import { useScene } from "#scene/scene.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { nameDrones } from "../check/moment-list.tsx";
import { rehearsalStateOf } from "./rehearsal-state.ts";
import { strings } from "./strings.ts";

export function FailureList({ failures }: Pick<Simulator, "failures">): JSX.Element | null {
  const session = useSession();
  const scene = useScene();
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
            needs={
              rehearsalStateOf(scene).rehearsal.value?.showId
                ? "deleteFailure"
                : { endpoint: "deleteFailure", touches: undefined }
            }
            run={() => rehearsalStateOf(scene).ask(() => session.link.stage.deleteFailure(id))}
          />
        </li>
      ))}
    </ul>
  );
}
