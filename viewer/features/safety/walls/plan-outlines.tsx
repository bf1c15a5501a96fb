import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { AREA_KINDS, AREA_LISTS, isAreaList } from "../fences/areas.ts";
import { shownDraftOf } from "../fences/fence-draft.ts";
import { shownFencesOf } from "./shown-fences.ts";

/** The fences, audience areas and water in the plan view, and the one that is being drawn. */
export function PlanOutlines(): JSX.Element {
  const scene = useScene();
  const { session, plan } = scene;
  const draft = shownDraftOf(session).value;
  const outlines = [
    ...shownFencesOf(scene).value,
    ...AREA_LISTS.flatMap((list) =>
      (session.link.venue.value?.[list] ?? []).map((area) => ({ ...area, kind: AREA_KINDS[list] })),
    ),
    ...(draft ? [{ ...draft.fence.value, ...(isAreaList(draft.owner) && { kind: AREA_KINDS[draft.owner] }) }] : []),
  ];
  return (
    <>
      {outlines.map(({ kind, pointsCm }, index) => (
        <polygon key={index} class="plan-outline" data-kind={kind} points={plan.pointsOf(pointsCm)} />
      ))}
    </>
  );
}
