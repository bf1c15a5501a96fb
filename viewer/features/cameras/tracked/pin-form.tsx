import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { LONGEST_LABEL, PIN_RANGES, type Pin, type PinNumber } from "#contract/limits/pins.ts";
import { useScene } from "#scene/scene.ts";
import { Check } from "#ui/forms/check.tsx";
import { NumberRow, TextInput } from "#ui/forms/text-field.tsx";
import { numberFromText } from "#ui/language/quantities.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { Button } from "#ui/widgets/button.tsx";
import { IdForm } from "./id-form.tsx";
import { isWithinRange, type PinSwitch } from "./pin.ts";
import { strings } from "./strings.ts";
import { trackingOf } from "./tracking.ts";

const UNITS = {
  ...{ positionSpeed: "/s", rotationSpeed: "/s", forwardM: "m", rightM: "m", upM: "m" },
  ...{ panDeg: "°", tiltDeg: "°", fieldOfViewDeg: "°" },
};
const MOUNT = ["forwardM", "rightM", "upM", "panDeg", "tiltDeg", "fieldOfViewDeg"] as const;

/** Everything about one pin. Each change applies at once. */
export function PinForm({ pin }: { pin: Pin }): JSX.Element {
  const scene = useScene();
  const tracking = trackingOf(scene);
  const { pins } = tracking;
  const { droneId } = pin;
  const isThrough = tracking.throughId.value === droneId;
  const text = strings();
  const check = (name: Exclude<PinSwitch, "isRunning">): JSX.Element => (
    <Check
      label={text.switches[name]}
      checked={pin[name]}
      onChange={(isOn) =>
        pins.change(droneId, name === "hasCamera" ? { hasCamera: isOn, isInset: isOn } : { [name]: isOn })
      }
    />
  );
  return (
    <div class="pin-form">
      <IdForm label={text.otherId} action={text.move} onSubmit={(id) => tracking.move(droneId, id)} />
      <h4>{text.follow}</h4>
      {check("followsPosition")}
      {check("followsRotation")}
      {check("followsColor")}
      <Amount pin={pin} name="positionSpeed" />
      <Amount pin={pin} name="rotationSpeed" />
      <p class="hint">{text.speedHint}</p>
      <h4>{text.attach}</h4>
      {check("hasLabel")}
      {pin.hasLabel && (
        <TextInput
          aria-label={text.labelText}
          example={text.drone(droneId)}
          maxLength={LONGEST_LABEL}
          value={pin.label}
          onInput={(label) => pins.change(droneId, { label: label.slice(0, LONGEST_LABEL) })}
        />
      )}
      {check("hasTrail")}
      {check("hasSparks")}
      {check("hasLight")}
      {check("hasCamera")}
      {pin.hasCamera && (
        <>
          {check("isInset")}
          {MOUNT.map((name) => (
            <Amount key={name} pin={pin} name={name} />
          ))}
        </>
      )}
      <div class="actions">
        {pin.hasCamera && (
          <Button
            label={isThrough ? text.leave : text.lookThrough}
            class="raised"
            onClick={() => (isThrough ? scene.rig.fit() : tracking.lookThrough(droneId))}
          />
        )}
        <Button label={text.unpin} class="raised" onClick={() => pins.remove(droneId)} />
      </div>
    </div>
  );
}

function Amount({ pin, name }: { pin: Pin; name: Exclude<PinNumber, "droneId"> }): JSX.Element {
  const { pins } = trackingOf(useScene());
  /** The typed text, with the pin's value at that time. It is dropped if the value changes elsewhere. */
  const draft = useSignal<{ text: string; value: number } | undefined>(undefined);
  const typed = draft.value?.value === pin[name] ? draft.value.text : String(pin[name]);
  const isInvalid = !isWithinRange(name, numberFromText(typed));
  const { min, max } = PIN_RANGES[name];
  const onInput = (text: string): void => {
    const value = isWithinRange(name, numberFromText(text)) ? numberFromText(text) : pin[name];
    draft.value = { text, value };
    pins.change(pin.droneId, { [name]: value });
  };
  return (
    <>
      <NumberRow
        label={strings().amounts[name]}
        unit={UNITS[name]}
        value={typed}
        isInvalid={isInvalid}
        onInput={onInput}
      />
      {isInvalid && <Alert text={strings().range(min, max)} />}
    </>
  );
}
