import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { formatMetres } from "#ui/language/quantities.ts";
import { Facts } from "#ui/widgets/facts.tsx";
import { strings } from "./strings.ts";

/** The inspector's section on one drone against its plan. */
export function PlanFacts({ id }: { id: number }): JSX.Element | null {
  const deviations = useSession().picture.deviations.value;
  if (!deviations) return null;
  const index = deviations.ids.indexOf(id);
  const text = strings();
  const absence = deviations.missingIds.includes(id) ? text.missing : text.unplanned;
  const value =
    index < 0 ? absence : <Deviation lengthM={deviations.deviationsM[index]} mostM={deviations.maxDeviationM} />;
  return (
    <section>
      <Facts facts={{ [text.deviation]: value }} />
    </section>
  );
}

export function Deviation({ lengthM, mostM }: { lengthM: number; mostM: number }): JSX.Element {
  const metres = formatMetres(lengthM * 100, 2);
  return lengthM > mostM ? <b class="warning">{`${strings().offPlan} · ${metres}`}</b> : <span>{metres}</span>;
}
