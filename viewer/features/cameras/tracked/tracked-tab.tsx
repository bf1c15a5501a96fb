import type { JSX } from "preact";
import { MOST_PINS, type Pin } from "#contract/limits/pins.ts";
import { useScene } from "#scene/scene.ts";
import { IconButton } from "#session/controls/icon-button.tsx";
import { Icon } from "#ui/widgets/icon.tsx";
import { strings as showStrings } from "../of-show/strings.ts";
import { IdForm } from "./id-form.tsx";
import { PinForm } from "./pin-form.tsx";
import { ICONS, StateLabel } from "./pin-parts.tsx";
import { ShowPinActions } from "./show-pin-actions.tsx";
import { nameOf, strings } from "./strings.ts";
import { trackingOf } from "./tracking.ts";

export function TrackedTab(): JSX.Element {
  const tracking = trackingOf(useScene());
  const { pins } = tracking;
  const all = pins.all.value;
  const text = strings();
  return (
    <>
      <IdForm label={text.droneId} action={text.pin} onSubmit={(droneId) => tracking.pin(droneId)} />
      {pins.trouble.value && <p class="warning">{text.troubles[pins.trouble.value]}</p>}
      <p class="hint">{all.length === 0 ? text.empty : text.count(all.length, MOST_PINS)}</p>
      <ShowPinActions />
      <ul class="pins">
        {/* Keyed by index, so that a pin keeps the focus when its id changes. */}
        {all.map((pin, place) => (
          <PinRow key={place} pin={pin} />
        ))}
      </ul>
    </>
  );
}

function PinRow({ pin }: { pin: Pin }): JSX.Element {
  const { pins, openId } = trackingOf(useScene());
  const { droneId, isRunning } = pin;
  const isOpen = openId.value === droneId;
  const text = strings();
  return (
    <li>
      <header>
        <button type="button" aria-expanded={isOpen} onClick={() => (openId.value = isOpen ? undefined : droneId)}>
          <Icon path={isOpen ? ICONS.unfolded : ICONS.folded} />
          <b>{pin.label.trim() ? `${droneId} · ${pin.label}` : nameOf(pin)}</b>
        </button>
        {pins.isOfShow(droneId) && <span class="hint">{showStrings().ofShow}</span>}
        <StateLabel droneId={droneId} />
        <IconButton
          icon={isRunning ? ICONS.stop : ICONS.start}
          label={isRunning ? text.stop(droneId) : text.start(droneId)}
          onClick={() => pins.change(droneId, { isRunning: !isRunning })}
        />
      </header>
      {isOpen && <PinForm pin={pin} />}
    </li>
  );
}
