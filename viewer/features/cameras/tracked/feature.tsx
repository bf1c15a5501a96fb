import "./tracked.css";
import type { JSX } from "preact";
import { MOST_PINS } from "#contract/limits/pins.ts";
import type { Feature } from "#scene/feature.ts";
import { type Scene, useScene } from "#scene/scene.ts";
import type { Action } from "#session/layout/action.ts";
import { Button } from "#ui/widgets/button.tsx";
import { audiencePinsLayer } from "./audience-pins.ts";
import { CameraCaptions } from "./camera-captions.tsx";
import { nameOf, strings } from "./strings.ts";
import { trackingOf } from "./tracking.ts";

export const tracked: Feature = ({ scene }) => ({
  layers: [trackingOf(scene), audiencePinsLayer(scene)],
  slots: { stageNotes: [CameraCaptions], inspectorActions: [PinButton] },
  actions: () => pinActions(scene),
});

function pinActions(scene: Scene): Action[] {
  const tracking = trackingOf(scene);
  const { pins } = tracking;
  const text = strings();
  const selectedId = scene.session.selection.id.peek();
  const actions: Action[] = [];
  if (selectedId !== undefined && !pins.find(selectedId) && pins.all.peek().length < MOST_PINS) {
    actions.push({ label: text.pinThis, detail: text.drone(selectedId), run: () => tracking.pin(selectedId) });
  }
  if (tracking.throughId.peek() !== undefined) actions.push({ label: text.leave, run: () => scene.rig.fit() });
  for (const pin of pins.all.peek()) {
    const { droneId, isRunning } = pin;
    const detail = nameOf(pin);
    if (pin.hasCamera) actions.push({ label: text.lookThrough, detail, run: () => tracking.lookThrough(droneId) });
    actions.push(
      {
        label: text[isRunning ? "stop" : "start"](droneId),
        run: () => pins.change(droneId, { isRunning: !isRunning }),
      },
      { label: text.unpin, detail, run: () => pins.remove(droneId) },
    );
  }
  return actions;
}

/** Pins a drone from the inspector, or says where its pin is. */
function PinButton({ id }: { id: number }): JSX.Element {
  const tracking = trackingOf(useScene());
  const { pins } = tracking;
  const text = strings();
  if (pins.find(id)) return <p class="hint">{text.isPinned}</p>;
  if (pins.all.value.length >= MOST_PINS) return <p class="hint">{text.refusals.full}</p>;
  return <Button label={text.pinThis} class="raised" onClick={() => tracking.pin(id)} />;
}
