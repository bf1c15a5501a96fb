import "./plan.css";
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { ApiError } from "#client/index.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { type Polygon, polygonDistanceCm } from "#model/fences/polygons.ts";
import type { Pixel } from "#scene/camera/plan-camera.ts";
import { type Scene, useScene } from "#scene/scene.ts";
import { useNeedToEdit, WhyNot } from "#session/controls/allowed.tsx";
import { IconButton } from "#session/controls/icon-button.tsx";
import { Refusal } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { errorText } from "#ui/language/messages.ts";
import { formatCoordinate, formatMetres } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { ToggleButtons } from "#ui/widgets/toggle-buttons.tsx";
import { strings as placementStrings } from "../placement/strings.ts";
import { roundBearing } from "./moves.ts";
import { type PlanTool, planToolOf } from "./plan-tool.ts";
import { showMoverOf } from "./show-mover.ts";
import { strings } from "./strings.ts";
import { planTitles } from "./titles.ts";

const TOOLS: PlanTool[] = ["move", "ruler"];
const LONGEST_SCALE_PX = 110;

/** The plan view's tools and readings. */
export function PlanBar(): JSX.Element {
  const scene = useScene();
  const { plan } = scene;
  const tool = planToolOf(scene.session);
  const text = strings();
  const zoom = (magnification: number): void => plan.carry(plan.middle(), plan.middle(), magnification);
  return (
    <section class="plan-bar surface" aria-label={planTitles().plan}>
      <div class="plan-row">
        <ToggleButtons
          options={TOOLS}
          value={tool.value}
          labelOf={(id) => text[id]}
          onChange={(id) => (tool.value = id === tool.value ? undefined : id)}
        />
        <Button label={text.showAll} class="raised" onClick={() => plan.frame(everythingOn(scene))} />
        <IconButton icon="M4 10h12" label={text.zoomOut} onClick={() => zoom(1 / 2)} />
        <IconButton icon="M4 10h12M10 4v12" label={text.zoomIn} onClick={() => zoom(2)} />
        <Scale />
      </div>
      <Coordinates />
      <ShowReading />
      {tool.value === "ruler" && <p class="hint">{text.howToMeasure}</p>}
    </section>
  );
}

function everythingOn(scene: Scene): Polygon {
  const { picture, link } = scene.session;
  const outlines = [...(link.liveLimits.peek()?.fences ?? []), ...(link.venue.peek()?.audienceAreas ?? [])];
  const cornersCm = [
    ...(showMoverOf(scene).placed.peek()?.hullCm ?? []),
    ...(picture.fences.peek() ?? outlines).flatMap(({ pointsCm }) => pointsCm),
  ];
  return cornersCm.length > 0 ? cornersCm : [{ x: 0, y: 0 }];
}

function Scale(): JSX.Element {
  const cmPerPx = useScene().plan.cmPerPx.value;
  const mostCm = LONGEST_SCALE_PX * cmPerPx;
  const decadeCm = 10 ** Math.floor(Math.log10(mostCm));
  const lengthCm = decadeCm * ([5, 2].find((step) => step * decadeCm <= mostCm) ?? 1);
  return (
    <span class="plan-scale" title={strings().scale} style={{ width: `${lengthCm / cmPerPx}px` }}>
      {formatMetres(lengthCm, 0)}
    </span>
  );
}

/** Of the place under the pointer, or where it last was on the stage; at first, of the middle. */
function Coordinates(): JSX.Element {
  const { session, viewport, plan } = useScene();
  const pointer = useSignal<Pixel | undefined>(undefined);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const follow = (event: PointerEvent): void => {
      const isOnStage = event.target instanceof Element && event.target.closest(".stage, .plan, .corner-handles");
      if (isOnStage) pointer.value = viewport.pixelUnder(event);
    };
    for (const type of ["pointerdown", "pointermove"] as const) {
      addEventListener(type, follow, { signal: listening.signal, capture: true });
    }
    return () => listening.abort();
  }, [viewport, pointer]);
  const { x, y } = plan.groundAt(pointer.value ?? plan.middle());
  const anchor = session.picture.anchor.value;
  const stage = anchor && new StageProjection(anchor);
  return (
    <p class="plan-row hint">
      {stage && <b>{[stage.latitude(x / 100), stage.longitude(y / 100)].map(formatCoordinate).join(", ")}</b>}
      <span>{strings().place(formatMetres(x, 1), formatMetres(y, 1))}</span>
    </p>
  );
}

function ShowReading(): JSX.Element | null {
  const scene = useScene();
  const mover = showMoverOf(scene);
  const [show, placement, placed, found] = [
    mover.show.value,
    mover.placement.value,
    mover.placed.value,
    mover.found.value,
  ];
  const needs = useNeedToEdit("patchShow", show?.id ?? "");
  const isMoving = planToolOf(scene.session).value === "move";
  const text = strings();
  if (!show || !placement) return isMoving ? <p class="hint">{placementStrings().noShows}</p> : null;
  if (mover.needsAnchor.value) return <p class="hint warning">{text.needsAnchor}</p>;
  if (!placed) {
    const failure = found?.failure;
    if (!failure) return <p class="hint">{text.findingFootprint}</p>;
    return <p class="hint warning">{failure instanceof ApiError ? errorText(failure) : commonStrings().noAnswer}</p>;
  }
  return (
    <>
      <p class="plan-row hint">
        <b class="plan-show">{show.name}</b>
        <span>{text.bearing(`${roundBearing(placement.bearingDeg).toFixed(1)}°`)}</span>
        <AudienceDistance hullCm={placed.hullCm} />
      </p>
      {isMoving && <WhyNot needs={needs} />}
      {isMoving && !mover.move.value && <p class="hint">{text.howToMove}</p>}
      {mover.move.value && (
        <div class="plan-row">
          <span>{text.place(formatMetres(placement.offsetCm.x, 1), formatMetres(placement.offsetCm.y, 1))}</span>
          <Button label={commonStrings().cancel} class="raised" onClick={() => mover.cancel()} />
          <Button label={text.apply} class="primary" disabled={mover.isSaving.value} onClick={() => mover.save()} />
        </div>
      )}
      <Refusal error={mover.refusal.value} />
    </>
  );
}

/** Along the ground, from the footprint to the nearest audience area. */
function AudienceDistance({ hullCm }: { hullCm: Polygon }): JSX.Element {
  const areas = useScene().session.link.venue.value?.audienceAreas ?? [];
  const nearest = areas
    .map(({ name, pointsCm }) => ({ name, distanceCm: polygonDistanceCm(hullCm, pointsCm) }))
    .sort((a, b) => a.distanceCm - b.distanceCm)
    .at(0);
  const text = strings();
  if (!nearest) return <span>{text.noAudience}</span>;
  if (nearest.distanceCm === 0) return <b class="warning">{text.overAudience(nearest.name)}</b>;
  // Rounded down, so that it never claims more room than there is.
  return <b>{text.toAudience(formatMetres(10 * Math.floor(nearest.distanceCm / 10), 1), nearest.name)}</b>;
}
