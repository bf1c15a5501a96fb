import type { JSX } from "preact";
import { DIRECTOR_MODES, DIRECTOR_SHOTS } from "#contract/api/view-schemas.ts";
import { useScene } from "#scene/scene.ts";
import { Check } from "#ui/forms/check.tsx";
import { Choice } from "#ui/forms/choice.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { ToggleButtons } from "#ui/widgets/toggle-buttons.tsx";
import { liveDirectorOf } from "./live-director.ts";
import { RulesForm } from "./rules-form.tsx";
import { strings } from "./strings.ts";
import { SUBJECT_KINDS } from "./subject-choice.ts";
import { nameOfTarget, targetsOnOffer } from "./target.ts";

export function DirectorTab(): JSX.Element {
  const liveDirector = liveDirectorOf(useScene());
  const { showsDebug } = liveDirector;
  const mode = liveDirector.mode.value;
  const text = strings();
  return (
    <div class="director">
      <fieldset class="director-modes" aria-label={text.mode}>
        <ToggleButtons
          options={["off", ...DIRECTOR_MODES] as const}
          value={mode}
          labelOf={(option) => text.modes[option]}
          onChange={(chosen) => liveDirector.setMode(chosen)}
        />
      </fieldset>
      <p class="hint">{text.modeHints[mode]}</p>
      <fieldset class="director-shots" aria-label={text.shot}>
        <ToggleButtons
          options={DIRECTOR_SHOTS}
          value={mode === "off" ? undefined : liveDirector.shot.value}
          labelOf={(shot) => text.shots[shot]}
          onChange={(shot) => liveDirector.choose(shot)}
        />
      </fieldset>
      <Subject />
      <Places />
      {liveDirector.prefersReducedMotion.value && <p class="hint">{text.reducedMotion}</p>}
      <section class="part">
        <Check label={text.debug} checked={showsDebug.value} onChange={(isOn) => (showsDebug.value = isOn)} />
        <RulesForm />
      </section>
    </div>
  );
}

function Subject(): JSX.Element {
  const liveDirector = liveDirectorOf(useScene());
  const { subject } = liveDirector;
  const text = strings();
  return (
    <>
      <Choice
        label={text.subject}
        look="director-row"
        options={SUBJECT_KINDS}
        value={subject.kind.value}
        names={text.subjects}
        onChange={(kind) => liveDirector.steer(() => (subject.kind.value = kind))}
      />
      {subject.kind.value === "ids" && (
        <TextField
          label={text.ids}
          value={subject.idsText.value}
          example="1,5-9"
          error={subject.idsText.value.trim() !== "" && !subject.ids.value && text.badIds}
          onInput={(value) => liveDirector.steer(() => (subject.idsText.value = value))}
        />
      )}
      {subject.kind.value !== "swarm" && !subject.ids.value && <p class="hint">{text.troubles.unchosen}</p>}
    </>
  );
}

function Places(): JSX.Element {
  const scene = useScene();
  const liveDirector = liveDirectorOf(scene);
  const { seats } = scene.scenery;
  const target = liveDirector.target.value;
  const others = targetsOnOffer(scene, liveDirector.subject.ids.value).filter(
    (other) => JSON.stringify(other) !== JSON.stringify(target),
  );
  const text = strings();
  return (
    <>
      <Choice
        label={text.target}
        look="director-row"
        options={[undefined, ...(target ? [target] : []), ...others]}
        value={target}
        names={nameOfTarget}
        onChange={(chosen) => liveDirector.lock(chosen)}
      />
      <p class="hint director-mouse-hint">{text.targetHint}</p>
      {seats.value.length > 0 && (
        <Choice
          label={text.seat}
          look="director-row"
          options={[undefined, ...seats.value.map(({ name }) => name)]}
          value={seats.value.find(({ name }) => name === liveDirector.seat.value)?.name}
          names={(name) => name ?? text.bestSeat}
          onChange={(name) => liveDirector.sit(name)}
        />
      )}
    </>
  );
}
