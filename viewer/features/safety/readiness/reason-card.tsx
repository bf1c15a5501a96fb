import type { JSX } from "preact";
import type { ReadinessReason } from "#contract/api/readiness-schemas.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { IdList } from "#session/controls/id-list.tsx";
import { useSession } from "#session/session.ts";
import { Slot } from "#session/slots/slots.tsx";
import { textFromIds } from "#ui/language/id-ranges.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Icon } from "#ui/widgets/icon.tsx";
import { isFound, toggleFound, withReason } from "./find-drones.ts";
import { beginOverride, OverrideForm } from "./overrides.tsx";
import { panelStateOf } from "./panel-state.ts";
import { FindingsButton } from "./show-buttons.tsx";
import { strings } from "./strings.ts";
import { detailOf, labelOf } from "./wording.ts";

/** More than this many drones are left to the fleet table. */
const MOST_BUTTONS = 12;
/** Their drones were never heard, so there is nothing to inspect. */
const UNHEARD = ["slotEmpty", "neverHeard"];
const ABOUT_THE_CHECK = ["showFailed", "showIncomplete", "showUnchecked"];
/** The stage's own signs for a fault and a warning, and a question mark. */
const ICONS = {
  error: "M4 4h12v12H4z",
  warning: "M10 2.5l7.5 7.5-7.5 7.5L2.5 10z",
  info: "M6.5 7a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1-1.5 2.3M10 16v.1",
};

interface Props {
  reason: ReadinessReason;
  among: "fleet" | "spares";
}

export function ReasonCard({ reason, among }: Props): JSX.Element {
  const session = useSession();
  const { code, severity, droneIds, canOverride } = reason;
  const { overriding, tab } = panelStateOf(session);
  const isOverriding = canOverride && overriding.value === code;
  const set = withReason(code, among);
  const text = strings();
  const heading = (
    <>
      <span class={severity} role="img" aria-label={text.severities[severity]}>
        <Icon path={ICONS[severity]} />
      </span>
      <b>{labelOf(code)}</b>
    </>
  );
  return (
    <article class="readiness-card" aria-label={labelOf(code)}>
      {droneIds.length === 0 ? (
        <p class="readiness-heading">{heading}</p>
      ) : (
        <button
          type="button"
          class="readiness-heading raised"
          title={text.findHint}
          aria-pressed={isFound(session, set)}
          onClick={() => toggleFound(session, set)}
        >
          {heading}
          <span>{text.find(formatCount(droneIds.length))}</span>
        </button>
      )}
      <p class="hint">{detailOf(reason)}</p>
      <div class="chips">
        {UNHEARD.includes(code) ? <IdList ids={droneIds} isInert /> : <DroneButtons ids={droneIds} />}
        {ABOUT_THE_CHECK.includes(code) && <FindingsButton />}
        {code === "checklistOpen" && (
          <Button label={text.openChecklist} class="raised" onClick={() => (tab.value = "checklist")} />
        )}
        <Slot name="reasonRemedies" props={{ code }} />
        {canOverride && !isOverriding && (
          <Allowed needs="overrideReason">
            <Button label={text.beginOverride} class="at-end" onClick={() => beginOverride(session, reason)} />
          </Allowed>
        )}
      </div>
      {isOverriding && <OverrideForm code={code} />}
    </article>
  );
}

/** One button a drone, even in a run of ids, since the crew goes to each in turn. */
function DroneButtons({ ids }: { ids: number[] }): JSX.Element {
  const { selection } = useSession();
  const text = strings();
  return (
    <>
      {ids.slice(0, MOST_BUTTONS).map((id) => (
        <Button
          key={id}
          label={`${id}`}
          class="raised"
          title={text.inspect(id)}
          onClick={() => selection.inspect(id)}
        />
      ))}
      {ids.length > MOST_BUTTONS && (
        <Button label={text.listAll(formatCount(ids.length))} onClick={() => selection.search(textFromIds(ids))} />
      )}
    </>
  );
}
