import "./plan.css";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useScene } from "#scene/scene.ts";
import { Slot } from "#session/slots/slots.tsx";
import { panAndZoom } from "./pan-and-zoom.ts";
import { planToolOf } from "./plan-tool.ts";
import { Ruler } from "./ruler.tsx";
import { ShowMarks } from "./show-marks.tsx";

/** What is drawn over the stage in the plan view. Lines of light would be lost on a map by day. */
export function PlanMarks(): JSX.Element {
  const scene = useScene();
  useLayoutEffect(() => panAndZoom(scene), [scene]);
  return (
    <div class="plan">
      <svg class="plan-shapes" aria-hidden="true">
        <Slot name="planShapes" props={{}} />
      </svg>
      <ShowMarks />
      {planToolOf(scene.session).value === "ruler" && <Ruler />}
    </div>
  );
}
