import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { MathUtils } from "three";
import { NO_VALUE } from "../language/quantities.ts";
import { Facts } from "../shell/facts.tsx";
import { useStation } from "../station.ts";
import { cinemaOf } from "./cinema.ts";
import { strings } from "./strings.ts";

export const ACCEPT_KEY = "0";

/** Says on the stage who has the camera, and what the director suggests. */
export function DirectorNote(): JSX.Element | null {
  const cinema = cinemaOf(useStation());
  const [interruptedMode, suggestion, trouble] = [
    cinema.interruptedMode.value,
    cinema.suggestion.value,
    cinema.trouble.value,
  ];
  const text = strings();
  if (interruptedMode) {
    return (
      <p class="cinema-note surface">
        {text.interrupted}
        <button type="button" class="raised" onClick={() => cinema.setMode(interruptedMode)}>
          {text.resume}
        </button>
        <button type="button" onClick={() => (cinema.interruptedMode.value = undefined)}>
          {text.dismiss}
        </button>
      </p>
    );
  }
  if (cinema.mode.value === "off") return null;
  return (
    <>
      <FreePartGauge />
      {cinema.showsWorkings.value && !trouble && <Workings />}
      <p class="cinema-note surface">
        <span class="hint">{text.director}</span>
        {trouble ? text.troubles[trouble] : <b>{text.shots[cinema.shot.value]}</b>}
        <span aria-live="polite">{suggestion && !trouble && text.suggestion(text.shots[suggestion])}</span>
        {suggestion && !trouble && (
          <button type="button" class="primary" onClick={() => cinema.director?.accept()}>
            {text.accept} <kbd>{ACCEPT_KEY}</kbd>
          </button>
        )}
      </p>
    </>
  );
}

function FreePartGauge(): JSX.Element {
  const { freePart } = cinemaOf(useStation());
  const gauge = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (gauge.current ? freePart.watch(gauge.current) : undefined), [freePart]);
  return <div ref={gauge} class="cinema-free-part" />;
}

function Workings(): JSX.Element | null {
  const station = useStation();
  const { director, live } = cinemaOf(station);
  void station.link.tick.value;
  if (!director) return null;
  const { mode, rule, blend, stayedS } = director.inspect();
  const { velocityMps, accelerationMps2, attitude } = live.scene.subject;
  const degrees = (angleRad: number | undefined): string =>
    angleRad === undefined ? NO_VALUE : `${Math.round(MathUtils.radToDeg(angleRad))}°`;
  const text = strings();
  return (
    <section class="cinema-workings surface">
      <Facts
        facts={{
          [text.mode]: text.modes[mode],
          [text.rule]: rule ?? NO_VALUE,
          [text.shot]: `${stayedS.toFixed(1)} s · ${Math.round(100 * blend)}%`,
          [text.speed]: `${velocityMps.length().toFixed(1)} m/s`,
          [text.acceleration]: `${accelerationMps2.length().toFixed(1)} m/s²`,
          [`${text.roll} · ${text.pitch}`]: `${degrees(attitude?.rollRad)} · ${degrees(attitude?.pitchRad)}`,
          [text.fieldOfView]: `${Math.round(station.view.camera.fov)}°`,
        }}
      />
      <p class="hint">{text.legend}</p>
    </section>
  );
}
