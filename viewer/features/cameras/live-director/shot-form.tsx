import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { RuleTable } from "#contract/api/director-rules.ts";
import { DIRECTOR_SHOTS } from "#contract/api/view-schemas.ts";
import { SHOT_RANGES, type SpeedPoint } from "#contract/limits/shot-settings.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { NumberRow, TextField } from "#ui/forms/text-field.tsx";
import { numberFromText } from "#ui/language/quantities.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { parseRules } from "../director/rules-json.ts";
import { shotSettingsOf } from "../director/shots/settings.ts";
import type { ShotName } from "../director/shots/shots.ts";
import { strings } from "../of-show/strings.ts";
import { strings as directorStrings } from "./strings.ts";

const UNITS = { distanceM: "m", heightM: "m", lookAheadS: "s", blendS: "s" };

interface Props {
  table: RuleTable;
  onChange(table: RuleTable): void;
}

/** A table's `shotSettings`, a shot at a time. */
export function ShotForm(props: Props): JSX.Element {
  const shot = useSignal<ShotName>("follow");
  const settings = Object.entries(shotSettingsOf(props.table)[shot.value]);
  const text = strings();
  return (
    <>
      <Choice
        label={text.shotSettings}
        options={DIRECTOR_SHOTS}
        value={shot.value}
        names={directorStrings().shots}
        onChange={(option) => (shot.value = option)}
      />
      {settings.map(([name, value]) => (
        <Setting
          key={shot.value + name}
          {...props}
          shot={shot.value}
          name={name as SettingProps["name"]}
          value={value}
        />
      ))}
    </>
  );
}

interface SettingProps extends Props {
  shot: ShotName;
  name: keyof typeof UNITS | "speedCurve";
  value: number | SpeedPoint[];
}

/** Text that is not valid stays in the field, and changes nothing. */
function Setting({ table, onChange, shot, name, value }: SettingProps): JSX.Element {
  /** The typed text, with the setting as it was then. It is dropped if that changes elsewhere. */
  const draft = useSignal<{ text: string; of: string; isInvalid: boolean } | undefined>(undefined);
  const typed = draft.value?.of === textOf(value) ? draft.value : { text: textOf(value), isInvalid: false };
  const onInput = (text: string): void => {
    const given = name === "speedCurve" ? curveFrom(text) : numberFromText(text);
    const shotSettings = { ...table.shotSettings, [shot]: { ...table.shotSettings?.[shot], [name]: given } };
    const changed = parseRules(JSON.stringify({ ...table, shotSettings })).table;
    draft.value = { text, of: textOf(changed ? given : value), isInvalid: !changed };
    if (changed) onChange(changed);
  };
  const text = strings();
  const field = { label: text.settings[name], value: typed.text, isInvalid: typed.isInvalid, onInput };
  if (name === "speedCurve") {
    return (
      <>
        <TextField {...field} error={typed.isInvalid && text.badCurve} />
        <p class="hint">{text.curveHint}</p>
      </>
    );
  }
  const { min, max } = shot === "overhead" && name === "heightM" ? SHOT_RANGES.overheadM : SHOT_RANGES[name];
  return (
    <>
      <NumberRow {...field} unit={UNITS[name]} />
      <Alert text={typed.isInvalid && text.range(min, max)} />
    </>
  );
}

function textOf(value: number | SpeedPoint[]): string {
  return typeof value === "number" ? `${value}` : value.map(({ speedMps, scale }) => `${speedMps}:${scale}`).join(", ");
}

function curveFrom(text: string): SpeedPoint[] {
  const points = text
    .normalize("NFKC")
    .split(/[,;、]/)
    .filter((point) => point.trim());
  return points.map((point) => {
    const [speedMps, scale, ...extra] = point.split(":").map(numberFromText);
    return { speedMps, scale: extra.length > 0 ? NaN : scale };
  });
}
