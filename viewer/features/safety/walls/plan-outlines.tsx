import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { AUDIENCE } from "../fences/audience-areas.ts";
import { shownDraftOf } from "../fences/fence-draft.ts";
import { shownFencesOf } from "./shown-fences.ts";

/** The fences and the audience areas in the plan view, and the one that is being drawn. */
export function PlanOutlines(): JSX.Element {
  const scene = useScene();
  const { session, plan } = scene;
  const draft = shownDraftOf(session).value;
  const outlines = [
    ...shownFencesOf(scene).value,
    ...(session.link.venue.value?.audienceAreas ?? []).map((area) => ({ ...area, kind: "audience" })),
    ...(draft ? [{ ...draft.fence.value, ...(draft.owner === AUDIENCE && { kind: "audience" }) }] : []),
  ];
  return (
    <>
      {outlines.map(({ kind, pointsCm }, index) => (
        <polygon key={index} class="plan-outline" data-kind={kind} points={plan.pointsOf(pointsCm)} />
      ))}
    </>
  );
}
