import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { Box3, Vector3 } from "three";
import { perScene, type Scene, useScene } from "#scene/scene.ts";
import type { Action } from "#session/layout/action.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Icon } from "#ui/widgets/icon.tsx";
import { arrowTo } from "./edge-arrow.ts";
import { strings } from "./strings.ts";

const ARROW_ICON = "M3 4l15 6-15 6 4-6z";
const MOST_ARROWS = 16;
const NONE: { id: number; placeM: Vector3 }[] = [];

/** The drones that framing leaves out, anew at each tick. While there are none, it wakes nothing. */
const straysOf = perScene(({ session, swarm }) =>
  computed(() => {
    void session.link.tick.value;
    if (swarm.strayIds.length === 0) return NONE;
    return swarm.strayIds.flatMap((id) => {
      const placeM = new Vector3();
      return swarm.locate(id, performance.now(), placeM) ? { id, placeM } : [];
    });
  }),
);

export function StrayArrows(): JSX.Element | null {
  const scene = useScene();
  const { viewport, rig } = scene;
  const strays = straysOf(scene).value;
  if (strays.length === 0 || scene.session.layout.panelsHidden.value) return null;
  const step = Math.ceil(strays.length / MOST_ARROWS);
  const arrows = strays
    .filter((_, index) => index % step === 0)
    .map(({ id, placeM }) => {
      const { xPx, yPx, angleRad } = arrowTo(placeM, viewport.camera, viewport.size.peek().height, rig.freeArea);
      return (
        <span
          key={id}
          class="stray-arrow"
          role="img"
          aria-label={strings().strayArrow(id)}
          style={{ translate: `${xPx}px ${yPx}px`, rotate: `${angleRad}rad` }}
        >
          <Icon path={ARROW_ICON} />
        </span>
      );
    });
  return <>{arrows}</>;
}

export function StrayNote(): JSX.Element | null {
  const scene = useScene();
  const strays = straysOf(scene).value;
  if (strays.length === 0) return null;
  const text = strings();
  const restM = new Box3();
  scene.swarm.measure(restM);
  const gapM = Math.min(...strays.map(({ placeM }) => restM.distanceToPoint(placeM)));
  const gap = gapM < 1000 ? `${formatCount(gapM)} m` : `${(gapM / 1000).toFixed(1)} km`;
  return (
    <p class="stray-note stage-note surface">
      <Icon path={ARROW_ICON} />
      {strays.length === 1 ? text.stray(strays[0].id, gap) : text.strays(formatCount(strays.length), gap)}
      <Button label={strays.length === 1 ? text.show : text.showNext} class="raised" onClick={() => visitNext(scene)} />
    </p>
  );
}

export function strayActions(scene: Scene): Action[] {
  const action = { label: strings().strayAction, detail: strings().camera, run: () => visitNext(scene) };
  return straysOf(scene).peek().length > 0 ? [action] : [];
}

/** Goes to the stray after the selected drone, so that repeating it goes through them all. */
function visitNext(scene: Scene): void {
  const { selection } = scene.session;
  const strays = straysOf(scene).peek();
  const stray = strays.find(({ id }) => id > (selection.id.peek() ?? -1)) ?? strays.at(0);
  if (!stray) return;
  selection.inspect(stray.id);
  scene.rig.focusOn(stray.placeM);
}
