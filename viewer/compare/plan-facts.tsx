import type { JSX } from "preact";
import { formatMetres } from "../language/quantities.ts";
import { Facts } from "../shell/facts.tsx";
import { useStation } from "../station.ts";
import { planOf } from "./plan.ts";
import { strings } from "./strings.ts";

/** The inspector's section on one drone against its plan. */
export function PlanFacts({ id }: { id: number }): JSX.Element | null {
  const deviations = planOf(useStation()).deviations.value;
  if (!deviations) return null;
  const index = deviations.ids.indexOf(id);
  const text = strings();
  const absence = deviations.missingIds.includes(id) ? text.missing : text.unplanned;
  const value =
    index < 0 ? absence : <Deviation lengthM={deviations.deviationsM[index]} mostM={deviations.maxDeviationM} />;
  return (
    <section>
      <h4>{text.plan}</h4>
      <Facts facts={{ [text.deviation]: value }} />
    </section>
  );
}

export function Deviation({ lengthM, mostM }: { lengthM: number; mostM: number }): JSX.Element {
  const metres = formatMetres(lengthM * 100, 2);
  return lengthM > mostM ? <b class="warning">{`${strings().offPlan} · ${metres}`}</b> : <span>{metres}</span>;
}
