import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "../shell/icon-button.tsx";
import { useStation } from "../station.ts";
import { ICONS } from "./icons.ts";
import type { Pin } from "./pin.ts";
import { StateLabel } from "./state-label.tsx";
import { nameOf, strings } from "./strings.ts";
import { trackingOf } from "./tracking.ts";

/** The frame of the inset, and the way back from a pin's camera. Both say whether the picture is live. */
export function CameraCaptions(): JSX.Element | null {
  const station = useStation();
  const { pins, throughId } = trackingOf(station);
  const through = pins.find(throughId.value);
  const inset = pins.all.value.find((pin) => pin.hasCamera && pin.isInset && pin !== through);
  if (!through && !inset) return null;
  return (
    <div class="pin-cameras">
      {through && (
        <div class="pin-caption surface">
          <b>{strings().cameraOf(nameOf(through))}</b>
          <StateLabel droneId={through.droneId} />
          <IconButton icon={ICONS.close} label={strings().leave} onClick={() => station.director.fit()} />
        </div>
      )}
      {inset && <Inset pin={inset} />}
    </div>
  );
}

function Inset({ pin }: { pin: Pin }): JSX.Element {
  const station = useStation();
  const tracking = trackingOf(station);
  const hole = useRef<HTMLDivElement>(null);
  const { droneId } = pin;
  const text = strings();
  useEffect(() => {
    const show = (box: DOMRect | undefined): void => {
      if (JSON.stringify(box) === JSON.stringify(tracking.insetBox)) return;
      tracking.insetBox = box;
      station.view.invalidate();
    };
    // Docks move it without resizing it, which no observer reports.
    const stop = station.link.tick.subscribe(() => show(hole.current?.getBoundingClientRect()));
    return () => {
      stop();
      show(undefined);
    };
  }, [station, tracking]);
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
