import type { JSX } from "preact";
import { reasonMessage } from "#contract/unchecked/reasons.ts";
import { messageText } from "#ui/language/messages.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import type { PartProps } from "./moment-list.tsx";
import { nameDrones } from "./moment-list.tsx";
import { strings } from "./strings.ts";

const MOST_ROWS = 20;

/** Which drones were not checked, when and why. Each row leads to its start. */
export function UncheckedParts({ result: { unchecked }, onVisit }: PartProps): JSX.Element {
  const text = strings();
  return (
    <section class="part">
      <h3>{text.unchecked}</h3>
      <div class="unchecked">
        {unchecked.slice(0, MOST_ROWS).map((part, index) => (
          <button
            key={index}
            type="button"
            class="raised"
            onClick={() => onVisit({ timeS: part.startS, droneIds: part.droneIds })}
          >
            <span>{messageText(reasonMessage(part))}</span>
            <span class="hint">
              {formatShowTime(part.startS, 2)} – {formatShowTime(part.endS, 2)} ·{" "}
              {part.droneCount > 0 ? nameDrones(part.droneIds, part.droneCount) : text.everyDrone}
            </span>
          </button>
        ))}
      </div>
      {unchecked.length > MOST_ROWS && <p class="hint">{text.more(unchecked.length - MOST_ROWS)}</p>}
    </section>
  );
}
