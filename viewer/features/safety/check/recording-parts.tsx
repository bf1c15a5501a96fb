import type { JSX } from "preact";
import type { FlightComparison } from "#client/index.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Facts } from "#ui/widgets/facts.tsx";
import { formatLimit, formatValue } from "../measures.ts";
import { strings as safetyStrings } from "../strings.ts";
import { MomentList, nameDrones, type PartProps } from "./moment-list.tsx";
import { strings } from "./strings.ts";

export function Dropouts({ result: { dropouts, totalDropouts }, onVisit }: PartProps): JSX.Element {
  const text = strings();
  return (
    <section class="part">
      <h3>{text.dropouts}</h3>
      {totalDropouts === 0 && <p class="hint">{text.noDropouts}</p>}
      {dropouts.length < totalDropouts && <p class="hint">{text.firstListed(dropouts.length, totalDropouts)}</p>}
      {totalDropouts > 0 && (
        <MomentList
          label={text.dropouts}
          items={dropouts}
          onVisit={onVisit}
          rowOf={({ droneId, startS, endS }) => ({
            moment: { timeS: startS, droneIds: [droneId] },
            title: text.dropout,
            value: endS === null ? text.neverBack : text.backAt(formatShowTime(endS, 2)),
            isTrouble: endS === null,
          })}
        />
      )}
    </section>
  );
}

export function PlanComparison(props: { comparison: FlightComparison } & Pick<PartProps, "onVisit">): JSX.Element {
  const { planName, maxDeviationM, meanDeviationM, overCount, missingIds, worst } = props.comparison;
  const text = strings();
  return (
    <section class="part">
      <h3>{text.plan(planName)}</h3>
      <Facts
        facts={{
          [text.meanDeviation]: formatValue(meanDeviationM, "m"),
          [text.over(formatLimit(maxDeviationM, "m"))]: formatCount(overCount),
          [text.missing]: formatCount(missingIds.length),
        }}
      />
      {missingIds.length > 0 && <p class="hint warning">{nameDrones(missingIds)}</p>}
      <MomentList
        label={text.deviation}
        items={worst}
        onVisit={props.onVisit}
        rowOf={({ droneId, deviationM, timeS }) => ({
          moment: { timeS, droneIds: [droneId] },
          title: text.deviation,
          value: formatValue(deviationM, "m"),
          note: safetyStrings().limit(formatLimit(maxDeviationM, "m")),
          isTrouble: deviationM > maxDeviationM,
        })}
      />
    </section>
  );
}
