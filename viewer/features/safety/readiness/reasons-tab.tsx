import type { JSX } from "preact";
import type { Readiness } from "#contract/api/readiness-schemas.ts";
import { WhyNot } from "#session/controls/allowed.tsx";
import { IdList } from "#session/controls/id-list.tsx";
import { useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { isFound, NOT_READY, toggleFound } from "./find-drones.ts";
import { OverrideCard } from "./overrides.tsx";
import { ReasonCard } from "./reason-card.tsx";
import { CompareButton } from "./show-buttons.tsx";
import { strings } from "./strings.ts";
import { detailOf, sparesText } from "./wording.ts";

export function ReasonsTab({ readiness }: { readiness: Readiness }): JSX.Element {
  const session = useSession();
  const { reasons, overrides, spares, notChecked } = readiness;
  const spareCounts = sparesText(readiness);
  const text = strings();
  return (
    <>
      {reasons.length === 0 && <p>{text.noReasons}</p>}
      {reasons.map((reason) => (
        <ReasonCard key={reason.code} reason={reason} among="fleet" />
      ))}
      {reasons.filter(({ droneIds }) => droneIds.length > 0).length > 1 && (
        <Button
          label={text.findAll}
          class="raised"
          aria-pressed={isFound(session, NOT_READY)}
          onClick={() => toggleFound(session, NOT_READY)}
        />
      )}
      {reasons.some(({ canOverride }) => canOverride) && <WhyNot needs="overrideReason" />}
      {overrides.length > 0 && (
        <section class="part" aria-label={text.overrides}>
          <h3>{text.overrides}</h3>
          {overrides.map((override) => (
            <OverrideCard key={override.id} override={override} />
          ))}
        </section>
      )}
      {notChecked.length > 0 && (
        <section class="part" aria-label={text.notChecked}>
          <h3>{text.notChecked}</h3>
          {notChecked.map((reason) => (
            <div key={reason.code} class="readiness-card">
              <p class="hint">{detailOf(reason)}</p>
              {reason.code === "noShowCompared" ? <CompareButton /> : <IdList ids={reason.droneIds} />}
            </div>
          ))}
        </section>
      )}
      {spareCounts && (
        <section class="part" aria-label={text.spares}>
          <h3>{text.spares}</h3>
          <p>
            <b>{spareCounts}</b> <span class="hint">{text.sparesHint}</span>
          </p>
          <IdList ids={spares.readyIds} />
          {spares.reasons.map((reason) => (
            <ReasonCard key={reason.code} reason={reason} among="spares" />
          ))}
        </section>
      )}
    </>
  );
}
