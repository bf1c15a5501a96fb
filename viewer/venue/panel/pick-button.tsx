import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Plane, Raycaster, Vector2, Vector3 } from "three";
import { useWhyNot } from "../../people/allowed.tsx";
import { Refusal, useCommand } from "../../shell/command.tsx";
import { type Point, stageFromScene } from "../../stage/scene-frame.ts";
import { type Station, useStation } from "../../station.ts";
import { strings } from "../strings.ts";
import { venueOf } from "../venue-state.ts";

const LEVEL = new Plane(new Vector3(0, 1, 0), 0);
/** Near the horizon a pixel is kilometres of ground. */
const FARTHEST_M = 20_000;
/** A pointer cannot be placed more finely, and round numbers are easier to read. */
const SNAP_CM = 10;

/** The button that waits for a click on the stage. */
const armedId = signal<string | undefined>();

interface Props {
  label: string;
  onPicked(positionCm: Point): Promise<void>;
}

export function PickButton({ label, onPicked }: Props): JSX.Element {
  const station = useStation();
  const command = useCommand();
  const whyNot = useWhyNot("settings");
  const id = useId();
  const isArmed = armedId.value === id && !whyNot;
  const pick = useRef((_: Point): void => {});
  pick.current = (positionCm) => command.run(() => onPicked(positionCm));
  useLayoutEffect(() => {
    if (!isArmed) return undefined;
    const { director, view } = station;
    const disarm = (): void => {
      if (armedId.peek() === id) armedId.value = undefined;
    };
    const release = director.takeClicks((click) => {
      const positionCm = surfaceAt(station, click);
      if (!positionCm) return;
      disarm();
      pick.current(positionCm);
    });
    const onKey = ({ key }: KeyboardEvent): void => void (key === "Escape" && disarm());
    addEventListener("keydown", onKey);
    view.canvas.style.cursor = "crosshair";
    return () => {
      release();
      removeEventListener("keydown", onKey);
      view.canvas.style.cursor = "";
      disarm();
    };
  }, [station, id, isArmed]);
  // Another button is given time to let go of the stage's clicks before this one takes them.
  const toggle = (): void => {
    armedId.value = undefined;
    if (!isArmed) setTimeout(() => (armedId.value = id));
  };
  return (
    <>
      <button
        type="button"
        class={isArmed ? undefined : "raised"}
        aria-pressed={isArmed}
        disabled={!!whyNot}
        title={whyNot}
        onClick={toggle}
      >
        {label}
      </button>
      {isArmed && <p class="hint">{strings().clickNow}</p>}
      <Refusal error={command.error} />
    </>
  );
}

/** The model or the ground under the pointer. Undefined if it points at the sky. */
function surfaceAt(station: Station, { clientX, clientY }: MouseEvent): Point | undefined {
  const { camera, size } = station.view;
  const { width, height } = size.peek();
  camera.updateMatrixWorld();
  const caster = new Raycaster();
  caster.setFromCamera(new Vector2((2 * clientX) / width - 1, 1 - (2 * clientY) / height), camera);
  const { ray } = caster;
  const share = venueOf(station).obstacles.firstHit(ray.origin, ray.at(FARTHEST_M, new Vector3()));
  const distanceM = share === undefined ? (ray.distanceToPlane(LEVEL) ?? Infinity) : share * FARTHEST_M;
  if (distanceM > FARTHEST_M) return undefined;
  const { x, y, z } = stageFromScene(ray.at(distanceM, new Vector3()));
  const snap = (lengthCm: number): number => Math.round(lengthCm / SNAP_CM) * SNAP_CM;
  return { x: snap(x), y: snap(y), z: snap(z) };
}
