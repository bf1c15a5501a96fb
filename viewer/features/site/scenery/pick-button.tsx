import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { perScene, useScene } from "#scene/scene.ts";
import { surfaceUnder } from "#scene/viewport/pointing.ts";
import { useWhyNot } from "#session/controls/allowed.tsx";
import type { Point } from "#session/swarm/scene-frame.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";

/** The button that is waiting for a click in the viewport. */
const armedIdOf = perScene(() => signal<string | undefined>());

interface Props {
  label: string;
  onPicked(positionCm: Point): Promise<void>;
}

export function PickButton({ label, onPicked }: Props): JSX.Element {
  const scene = useScene();
  const armedId = armedIdOf(scene);
  const command = useCommand();
  const whyNot = useWhyNot("patchVenue");
  const id = useId();
  const isArmed = armedId.value === id && !whyNot;
  const pick = useRef((_: Point): void => {});
  pick.current = (positionCm) => command.run(() => onPicked(positionCm));
  useLayoutEffect(() => {
    if (!isArmed) return undefined;
    const { rig, viewport } = scene;
    const disarm = (): void => {
      if (armedId.peek() === id) armedId.value = undefined;
    };
    const release = rig.takeClicks((click) => {
      const positionCm = surfaceUnder(click, viewport, scene.scenery.obstacles);
      if (!positionCm) return;
      disarm();
      pick.current(positionCm);
    });
    const onKey = ({ key }: KeyboardEvent): void => void (key === "Escape" && disarm());
    addEventListener("keydown", onKey);
    viewport.canvas.style.cursor = "crosshair";
    return () => {
      release();
      removeEventListener("keydown", onKey);
      viewport.canvas.style.cursor = "";
      disarm();
    };
  }, [scene, id, isArmed]);
  // Deferred, so that another button releases the viewport's clicks before this one takes them.
  const toggle = (): void => {
    armedId.value = undefined;
    if (!isArmed) setTimeout(() => (armedId.value = id));
  };
  return (
    <>
      <Button
        label={label}
        class={isArmed ? undefined : "raised"}
        aria-pressed={isArmed}
        disabled={!!whyNot}
        title={whyNot}
        onClick={toggle}
      />
      {isArmed && <p class="hint">{strings().clickNow}</p>}
      <Refusal error={command.error} />
    </>
  );
}
