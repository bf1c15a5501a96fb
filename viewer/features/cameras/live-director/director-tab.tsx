import type { JSX } from "preact";
import { DIRECTOR_MODES, DIRECTOR_SHOTS } from "#contract/api/view-schemas.ts";
import { useScene } from "#scene/scene.ts";
import { Check } from "#ui/forms/check.tsx";
import { Choice } from "#ui/forms/choice.tsx";
import { TextField } from "#ui/forms/text-field.tsx";
import { formatMetres } from "#ui/language/quantities.ts";
import { liveDirectorOf } from "./live-director.ts";
import { RulesForm } from "./rules-form.tsx";
import { strings } from "./strings.ts";
import { SUBJECT_KINDS } from "./subject-choice.ts";
import type { Target } from "./target.ts";

export function DirectorTab(): JSX.Element {
  const liveDirector = liveDirectorOf(useScene());
  const { subject, showsDebug } = liveDirector;
  const mode = liveDirector.mode.value;
  const text = strings();
  return (
    <>
      <Buttons
        label={text.mode}
        options={["off", ...DIRECTOR_MODES]}
        names={text.modes}
        chosen={mode}
        onChoose={(chosen) => liveDirector.setMode(chosen)}
      />
      <p class="hint">{text.modeHints[mode]}</p>
      <section class="part">
        <h3>{text.subject}</h3>
        <Buttons
          label={text.subject}
          options={SUBJECT_KINDS}
          names={text.subjects}
          chosen={subject.kind.value}
          onChoose={(kind) => liveDirector.steer(() => (subject.kind.value = kind))}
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
      </section>
      <section class="part">
        <h3>{text.shot}</h3>
        <Buttons
          label={text.shot}
          options={DIRECTOR_SHOTS}
          names={text.shots}
          chosen={mode === "off" ? undefined : liveDirector.shot.value}
          onChoose={(shot) => liveDirector.choose(shot)}
        />
        <Places />
        {liveDirector.prefersReducedMotion.value && <p class="hint">{text.reducedMotion}</p>}
      </section>
      <section class="part">
        <Check label={text.debug} checked={showsDebug.value} onChange={(isOn) => (showsDebug.value = isOn)} />
        <RulesForm />
      </section>
    </>
  );
}

function Places(): JSX.Element {
  const scene = useScene();
  const liveDirector = liveDirectorOf(scene);
  const { points, seats } = scene.scenery;
  const target = liveDirector.target.value;
  const lockedName = target && "point" in target ? target.point : undefined;
  const others = points.value.filter(({ name }) => name !== lockedName).map(({ name }) => ({ point: name }));
  const text = strings();
  return (
    <>
      <Choice
        label={text.target}
        options={[undefined, ...(target ? [target] : []), ...others]}
        value={target}
        names={nameOfTarget}
        onChange={(chosen) => liveDirector.lock(chosen)}
      />
      <p class="hint">{text.targetHint}</p>
      {seats.value.length > 0 && (
        <Choice
          label={text.seat}
          options={[undefined, ...seats.value.map(({ name }) => name)]}
          value={seats.value.find(({ name }) => name === liveDirector.seat.value)?.name}
          names={(name) => name ?? text.bestSeat}
          onChange={(name) => liveDirector.sit(name)}
        />
      )}
    </>
  );
}

function nameOfTarget(target: Target | undefined): string {
  if (!target) return strings().nearestTarget;
  if ("id" in target) return strings().drone(target.id);
  if ("point" in target) return target.point;
  return strings().place(formatMetres(target.positionCm.x, 0), formatMetres(target.positionCm.y, 0));
}

interface ButtonsProps<Option extends string> {
  label: string;
  options: readonly Option[];
  names: Record<Option, string>;
  chosen: Option | undefined;
  onChoose(option: Option): void;
}

function Buttons<Option extends string>({
  label,
  options,
  names,
  chosen,
  onChoose,
}: ButtonsProps<Option>): JSX.Element {
  return (
    <fieldset class="director-choices" aria-label={label}>
      {options.map((option) => (
        <button key={option} type="button" aria-pressed={option === chosen} onClick={() => onChoose(option)}>
          {names[option]}
        </button>
      ))}
    </fieldset>
  );
}
