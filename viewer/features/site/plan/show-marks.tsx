import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Placement } from "#contract/api/show-schemas.ts";
import { RADIANS_PER_DEGREE } from "#core/geo/units.ts";
import type { Corner } from "#model/fences/polygons.ts";
import { isDrag } from "#scene/camera/gestures.ts";
import { useScene } from "#scene/scene.ts";
import { useNeedToEdit, useWhyNot } from "#session/controls/allowed.tsx";
import { followDrag } from "#ui/widgets/drag.ts";
import { bearingBetweenDeg, shifted, turned } from "./moves.ts";
import { PlanHandle } from "./plan-handle.tsx";
import { planToolOf } from "./plan-tool.ts";
import { showMoverOf } from "./show-mover.ts";
import { strings } from "./strings.ts";

const ICONS = {
  move: "M10 2v16M2 10h16M8 4l2-2 2 2M8 16l2 2 2-2M4 8l-2 2 2 2M16 8l2 2-2 2",
  turn: "M16 10a6 6 0 1 1-2-4.5M14.5 2.5v3.5H11",
};
/** The turning handle stands this far beyond the footprint, but stays in sight when that fills the stage. */
const ARM_PX = { beyond: 44, most: 200 };
/** A pointer cannot be placed more finely, and round numbers are easier to read. */
const SNAP_CM = 10;

/** The show's footprint and take-off grid, with the handles that move and turn it. */
export function ShowMarks(): JSX.Element | null {
  const scene = useScene();
  const { session, plan } = scene;
  const mover = showMoverOf(scene);
  const whyNot = useWhyNot(useNeedToEdit("patchShow", mover.show.value?.id ?? ""));
  const isMovable = planToolOf(session).value === "move" && !whyNot;
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key !== "Escape" || !mover.move.peek()) return;
      event.preventDefault();
      mover.cancel();
    };
    addEventListener("keydown", onKeyDown, true);
    return () => {
      removeEventListener("keydown", onKeyDown, true);
      mover.cancel();
    };
  }, [mover, isMovable]);
  const [placed, placement] = [mover.placed.value, mover.placement.value];
  if (!placed || !placement) return null;

  const { pivotCm, ownPivotCm } = placed;
  const drag = (press: PointerEvent, movedBy: (fromCm: Corner, toCm: Corner) => Placement): void => {
    if (mover.isSaving.peek()) return;
    const fromCm = plan.groundUnder(press);
    let hasBegun = false;
    followDrag(press, {
      move(event) {
        // After Escape there is no move, and the rest of the drag does nothing.
        if (hasBegun ? !mover.move.peek() : !isDrag(press, event)) return;
        hasBegun = true;
        mover.preview(movedBy(fromCm, plan.groundUnder(event)));
      },
      end: (isCompleted) => hasBegun && (isCompleted ? mover.save() : mover.cancel()),
    });
  };
  const snapped = (cm: number): number => Math.round(cm / SNAP_CM) * SNAP_CM;
  const shift = (press: PointerEvent): void =>
    drag(press, (from, to) => shifted(placement, { x: snapped(to.x - from.x), y: snapped(to.y - from.y) }));
  const turn = (press: PointerEvent): void =>
    drag(press, (from, to) =>
      turned(placement, ownPivotCm, bearingBetweenDeg(pivotCm, to) - bearingBetweenDeg(pivotCm, from)),
    );
  const step = (change: (from: Placement) => Placement): void =>
    mover.preview(change(mover.placement.peek() ?? placement));

  const pivot = plan.pixelOf(pivotCm);
  const armPx = Math.min(placed.reachCm / plan.cmPerPx.value + ARM_PX.beyond, ARM_PX.most);
  const bearingRad = placement.bearingDeg * RADIANS_PER_DEGREE;
  const tip = { x: pivot.x + armPx * Math.sin(bearingRad), y: pivot.y - armPx * Math.cos(bearingRad) };
  const text = strings();
  return (
    <>
      <svg class="plan-shapes" aria-hidden="true">
        <polygon
          class="footprint"
          data-movable={isMovable}
          points={plan.pointsOf(placed.hullCm)}
          onPointerDown={shift}
        />
        <path class="starts" d={placed.startsCm.map((start) => `M${plan.pointsOf([start])}h0`).join("")} />
        {isMovable && <line x1={pivot.x} y1={pivot.y} x2={tip.x} y2={tip.y} />}
      </svg>
      {isMovable && (
        <>
          <PlanHandle
            label={text.moveHandle}
            icon={ICONS.move}
            at={pivot}
            onPress={shift}
            onStep={(north, east) => step((from) => shifted(from, { x: 100 * north, y: 100 * east }))}
            onEnter={() => mover.save()}
          />
          <PlanHandle
            label={text.turnHandle}
            icon={ICONS.turn}
            at={tip}
            onPress={turn}
            onStep={(north, east) => step((from) => turned(from, ownPivotCm, north + east))}
            onEnter={() => mover.save()}
          />
        </>
      )}
    </>
  );
}
