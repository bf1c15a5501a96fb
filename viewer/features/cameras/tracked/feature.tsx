import "./tracked.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { MOST_PINS } from "#scene/swarm/led-shader.ts";
import { Button } from "#ui/widgets/button.tsx";
import { CameraCaptions } from "./camera-captions.tsx";
import { strings } from "./strings.ts";
import { trackingOf } from "./tracking.ts";

export const tracked: Feature = ({ scene }) => ({
  layers: [trackingOf(scene)],
  slots: { overlays: [CameraCaptions], inspectorActions: [PinButton] },
});

/** Pins a drone from the inspector, or says where its pin is. */
function PinButton({ id }: { id: number }): JSX.Element {
  const { pins, openId } = trackingOf(useScene());
  const text = strings();
  if (pins.find(id)) return <p class="hint">{text.isPinned}</p>;
  if (pins.all.value.length >= MOST_PINS) return <p class="hint">{text.refusals.full}</p>;
  const pin = (): void => {
    if (!pins.add(id)) openId.value = id;
  };
  return <Button label={text.pinThis} class="raised" onClick={pin} />;
}
