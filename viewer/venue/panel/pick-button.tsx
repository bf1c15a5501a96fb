import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useWhyNot } from "../../people/allowed.tsx";
import { Refusal, useCommand } from "../../shell/command.tsx";
import { surfaceUnder } from "../../stage/pointing.ts";
import type { Point } from "../../stage/scene-frame.ts";
import { useStation } from "../../station.ts";
import { strings } from "../strings.ts";
import { venueOf } from "../venue-state.ts";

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
      const positionCm = surfaceUnder(click, view, venueOf(station).obstacles);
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
