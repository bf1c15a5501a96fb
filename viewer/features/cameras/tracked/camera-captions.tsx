import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Pin } from "#contract/limits/pins.ts";
import { useScene } from "#scene/scene.ts";
import { IconButton } from "#session/controls/icon-button.tsx";
import { ICONS, StateLabel } from "./pin-parts.tsx";
import { nameOf, strings } from "./strings.ts";
import { trackingOf } from "./tracking.ts";

/** The inset's border, and the caption that leaves a pin's camera. Both say whether the drone's data is live. */
export function CameraCaptions(): JSX.Element | null {
  const scene = useScene();
  const { pins, throughId } = trackingOf(scene);
  const through = pins.find(throughId.value);
  const inset = pins.all.value.find((pin) => pin.hasCamera && pin.isInset && pin !== through);
  if (!through && !inset) return null;
  return (
    <div class="pin-cameras">
      {through && (
        <div class="pin-caption surface">
          <b>{strings().cameraOf(nameOf(through))}</b>
          <StateLabel droneId={through.droneId} />
          <IconButton icon={ICONS.close} label={strings().leave} onClick={() => scene.rig.fit()} />
        </div>
      )}
      {inset && <Inset pin={inset} />}
    </div>
  );
}

function Inset({ pin }: { pin: Pin }): JSX.Element {
  const scene = useScene();
  const tracking = trackingOf(scene);
  const hole = useRef<HTMLDivElement>(null);
  const { droneId } = pin;
  const text = strings();
  useEffect(() => {
    const show = (box: DOMRect | undefined): void => {
      if (JSON.stringify(box) === JSON.stringify(tracking.insetBox)) return;
      tracking.insetBox = box;
      scene.viewport.invalidate();
    };
    // Docks move it without resizing it, which no observer reports.
    const stop = scene.session.link.tick.subscribe(() => {
      const box = hole.current?.getBoundingClientRect();
      const { offsetLeft, offsetTop } = scene.viewport.canvas;
      show(box && new DOMRect(box.x - offsetLeft, box.y - offsetTop, box.width, box.height));
    });
    return () => {
      stop();
      show(undefined);
    };
  }, [scene, tracking]);
  return (
    <figure class="pin-inset" aria-label={text.cameraOf(nameOf(pin))}>
      <figcaption class="pin-caption">
        <b>{nameOf(pin)}</b>
        <StateLabel droneId={droneId} />
        <IconButton icon={ICONS.enlarge} label={text.lookThrough} onClick={() => tracking.lookThrough(droneId)} />
        <IconButton
          icon={ICONS.close}
          label={text.closeInset}
          onClick={() => tracking.pins.change(droneId, { isInset: false })}
        />
      </figcaption>
      <div ref={hole} />
    </figure>
  );
}
