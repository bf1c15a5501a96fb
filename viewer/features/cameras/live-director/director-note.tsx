import type { JSX } from "preact";
import { MathUtils } from "three";
import { useScene } from "#scene/scene.ts";
import { NO_VALUE } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { Facts } from "#ui/widgets/facts.tsx";
import { liveDirectorOf } from "./live-director.ts";
import { strings } from "./strings.ts";

export const ACCEPT_KEY = "0";

/** Shows over the viewport who controls the camera, and what the director suggests. */
export function DirectorNote(): JSX.Element | null {
  const liveDirector = liveDirectorOf(useScene());
  const interruptedMode = liveDirector.interruptedMode.value;
  const suggestion = liveDirector.suggestion.value;
  const trouble = liveDirector.trouble.value;
  const text = strings();
  if (interruptedMode) {
    return (
      <p class="director-note stage-note surface">
        {text.interrupted}
        <Button label={text.resume} class="raised" onClick={() => liveDirector.setMode(interruptedMode)} />
        <Button label={text.dismiss} onClick={() => (liveDirector.interruptedMode.value = undefined)} />
      </p>
    );
  }
  if (liveDirector.mode.value === "off") return null;
  return (
    <>
      <p class="director-note stage-note surface">
        <span class="hint">{text.director}</span>
        {trouble ? text.troubles[trouble] : <b>{text.shots[liveDirector.shot.value]}</b>}
        <span aria-live="polite">
          {!trouble &&
            (suggestion
              ? text.suggestion(text.shots[suggestion])
              : liveDirector.hasLostTarget.value && text.lostTarget)}
        </span>
        {suggestion && !trouble && (
          <button type="button" class="primary" onClick={() => liveDirector.director?.accept()}>
            {text.accept} <kbd>{ACCEPT_KEY}</kbd>
          </button>
        )}
      </p>
      {liveDirector.showsDebug.value && !trouble && <DebugReadout />}
    </>
  );
}

function DebugReadout(): JSX.Element | null {
  const scene = useScene();
  const { director, live } = liveDirectorOf(scene);
  void scene.session.link.tick.value;
  if (!director) return null;
  const { mode, rule, blend, stayedS } = director.inspect();
  const { velocityMps, accelerationMps2, attitude } = live.situation.subject;
  const degrees = (angleRad: number | undefined): string =>
    angleRad === undefined ? NO_VALUE : `${Math.round(MathUtils.radToDeg(angleRad))}°`;
  const text = strings();
  return (
    <section class="director-debug surface">
      <Facts
        facts={{
          [text.mode]: text.modes[mode],
          [text.rule]: rule ?? NO_VALUE,
          [text.shot]: `${stayedS.toFixed(1)} s · ${Math.round(100 * blend)}%`,
          [text.speed]: `${velocityMps.length().toFixed(1)} m/s`,
          [text.acceleration]: `${accelerationMps2.length().toFixed(1)} m/s²`,
          [`${text.roll} · ${text.pitch}`]: `${degrees(attitude?.rollRad)} · ${degrees(attitude?.pitchRad)}`,
          [text.fieldOfView]: `${Math.round(scene.viewport.camera.fov)}°`,
        }}
      />
      <p class="hint">{text.legend}</p>
    </section>
  );
}
