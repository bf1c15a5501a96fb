import type { JSX } from "preact";
import { DIRECTOR_MODES, DIRECTOR_SHOTS } from "#contract/api/view.ts";
import { formatMetres } from "../language/quantities.ts";
import { Check } from "../settings/check.tsx";
import { Choice } from "../shell/choice.tsx";
import { TextField } from "../shell/text-field.tsx";
import { useStation } from "../station.ts";
import { venueOf } from "../venue/venue-state.ts";
import { cinemaOf } from "./cinema.ts";
import { RulesForm } from "./rules-form.tsx";
import { strings } from "./strings.ts";
import { SUBJECT_KINDS } from "./subject-choice.ts";
import type { Target } from "./target.ts";

export function DirectorTab(): JSX.Element {
  const station = useStation();
  const cinema = cinemaOf(station);
  const { subject, showsWorkings } = cinema;
  const mode = cinema.mode.value;
  const text = strings();
  return (
    <>
      <Buttons
        label={text.mode}
        options={["off", ...DIRECTOR_MODES]}
        names={text.modes}
        chosen={mode}
        onChoose={(chosen) => cinema.setMode(chosen)}
      />
      <p class="hint">{text.modeHints[mode]}</p>
      <section class="part">
        <h3>{text.subject}</h3>
        <Buttons
          label={text.subject}
          options={SUBJECT_KINDS}
          names={text.subjects}
          chosen={subject.kind.value}
          onChoose={(kind) => cinema.steer(() => (subject.kind.value = kind))}
        />
        {subject.kind.value === "ids" && (
          <TextField
            label={text.ids}
            value={subject.idsText.value}
            example="1,5-9"
            complaint={subject.idsText.value.trim() !== "" && !subject.ids.value && text.badIds}
            onInput={(value) => cinema.steer(() => (subject.idsText.value = value))}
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
          chosen={mode === "off" ? undefined : cinema.shot.value}
          onChoose={(shot) => cinema.choose(shot)}
        />
        <Places />
        {cinema.prefersReducedMotion.value && <p class="hint">{text.reducedMotion}</p>}
      </section>
      <section class="part">
        <Check label={text.debug} checked={showsWorkings.value} onChange={(isOn) => (showsWorkings.value = isOn)} />
        <RulesForm />
      </section>
    </>
  );
}

function Places(): JSX.Element {
  const station = useStation();
  const cinema = cinemaOf(station);
  const { points, seats } = venueOf(station);
  const target = cinema.target.value;
  const lockedName = target && "point" in target ? target.point : undefined;
  const others = points.value.filter(({ name }) => name !== lockedName).map(({ name }) => ({ point: name }));
  const text = strings();
  return (
    <>
      <Choice
        label={text.target}
        options={[undefined, ...(target ? [target] : []), ...others]}
        value={target}
        nameOf={nameOfTarget}
        onChange={(chosen) => cinema.lock(chosen)}
      />
      <p class="hint">{text.targetHint}</p>
      {seats.value.length > 0 && (
        <Choice
          label={text.seat}
          options={[undefined, ...seats.value.map(({ name }) => name)]}
          value={cinema.seat.value}
          nameOf={(name) => name ?? text.bestSeat}
          onChange={(name) => cinema.sit(name)}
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
    <fieldset class="cinema-choices" aria-label={label}>
      {options.map((option) => (
        <button key={option} type="button" aria-pressed={option === chosen} onClick={() => onChoose(option)}>
          {names[option]}
        </button>
      ))}
    </fieldset>
  );
}
