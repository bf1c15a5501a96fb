import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Corner } from "#model/fences/polygons.ts";
import { isDrag } from "#scene/camera/gestures.ts";
import { useScene } from "#scene/scene.ts";
import { formatMetres } from "#ui/language/quantities.ts";
import { followDrag } from "#ui/widgets/drag.ts";
import { bearingBetweenDeg, roundBearing } from "./moves.ts";
import { PlanHandle } from "./plan-handle.tsx";
import { strings } from "./strings.ts";

const END_ICON = "M10 2v16M2 10h16";
const FIRST_HALF_PX = 80;
const LABEL_ABOVE_PX = 34;

/** Distance and bearing between two places. Clicks set its start and its end in turn. */
export function Ruler(): JSX.Element {
  const { plan, rig } = useScene();
  const middle = plan.middle();
  const endsCm = useSignal([-1, 1].map((side) => plan.groundAt({ ...middle, x: middle.x + side * FIRST_HALF_PX })));
  const put = (index: number, cornerCm: Corner): void => {
    endsCm.value = endsCm.value.with(index, cornerCm);
  };
  useLayoutEffect(() => {
    let clicks = 0;
    return rig.takeClicks((click) => put(clicks++ % 2, plan.groundUnder(click)));
  }, [rig, plan]);
  const [startCm, endCm] = endsCm.value;
  const pixels = endsCm.value.map((cornerCm) => plan.pixelOf(cornerCm));
  const text = strings();
  return (
    <>
      <svg class="plan-shapes" aria-hidden="true">
        <polyline points={plan.pointsOf(endsCm.value)} />
      </svg>
      {endsCm.value.map(({ x, y }, index) => (
        <PlanHandle
          key={index}
          label={text.rulerEnds[index]}
          icon={END_ICON}
          at={pixels[index]}
          onPress={(press) =>
            followDrag(press, { move: (event) => isDrag(press, event) && put(index, plan.groundUnder(event)) })
          }
          onStep={(north, east) => put(index, { x: x + 100 * north, y: y + 100 * east })}
        />
      ))}
      <b
        class="ruler-reading surface"
        aria-live="polite"
        style={{
          left: `${(pixels[0].x + pixels[1].x) / 2}px`,
          top: `${(pixels[0].y + pixels[1].y) / 2 - LABEL_ABOVE_PX}px`,
        }}
      >
        {text.measured(
          formatMetres(Math.hypot(endCm.x - startCm.x, endCm.y - startCm.y), 1),
          `${roundBearing(bearingBetweenDeg(startCm, endCm)).toFixed(1)}°`,
        )}
      </b>
    </>
  );
}
