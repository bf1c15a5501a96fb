// What the Rig panel's forms share.
import type { JSX } from "preact";
import type { RigProfile, RigSummary } from "#contract/api/rig-schemas.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { asNumber } from "#ui/forms/use-form.ts";
import { tidy } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

type PointCm = { x: number; y: number; z: number };
type Metres = Record<"north" | "east" | "up", number>;

export function numberField(label: string, unit: string, saved: number) {
  return { label, unit, saved: `${Number(saved.toFixed(3))}`, parse: asNumber(strings().notNumber(label)) };
}

export function wholeField(label: string, saved: number | null) {
  return { label, saved: `${saved ?? ""}`, parse: asNumber(strings().notWhole(label), Number.isInteger) };
}

export function positionFields({ x, y, z }: PointCm) {
  const text = strings();
  return {
    north: numberField(text.north, "m", x / 100),
    east: numberField(text.east, "m", y / 100),
    up: numberField(text.up, "m", z / 100),
  };
}

/** An axis that was not typed in keeps the decimals that are not shown. */
export function editedPositionCm({ north, east, up }: Partial<Metres>, savedCm: PointCm): PointCm | undefined {
  if ((north ?? east ?? up) === undefined) return undefined;
  const cm = (metres: number | undefined, saved: number): number => (metres === undefined ? saved : tidy(metres * 100));
  return { x: cm(north, savedCm.x), y: cm(east, savedCm.y), z: cm(up, savedCm.z) };
}

export function offeredProfiles({ profiles, builtInProfiles }: RigSummary): RigProfile[] {
  return [...builtInProfiles.filter(({ name }) => !profiles.some((one) => one.name === name)), ...profiles];
}

export interface ProfileAndMode {
  profile: string;
  mode: string;
}

interface ChoiceProps {
  rig: RigSummary;
  value: ProfileAndMode;
  label?: string;
  onChange(value: ProfileAndMode): void;
}

/** A profile or a mode that the rig lacks is listed while it is the value. */
export function ProfileChoice({ rig, value, label, onChange }: ChoiceProps): JSX.Element {
  const text = strings();
  const profiles = new Map(offeredProfiles(rig).map((profile) => [profile.name, profile]));
  const { modes = [], footprints = [] } = profiles.get(value.profile) ?? {};
  return (
    <>
      <Choice
        label={label ?? text.profile}
        options={[...new Set([...profiles.keys(), value.profile])]}
        value={value.profile}
        names={(name) => profileTitle(rig, name)}
        onChange={(profile) => onChange({ profile, mode: profiles.get(profile)?.modes[0] ?? "" })}
      />
      <Choice
        label={text.mode}
        options={[...new Set([...modes, value.mode])]}
        value={value.mode}
        names={(mode) =>
          modes.includes(mode) ? text.modeOf(mode, footprints[modes.indexOf(mode)]) : text.missing(mode)
        }
        onChange={(mode) => onChange({ ...value, mode })}
      />
    </>
  );
}

export function profileTitle(rig: RigSummary, name: string): string {
  const text = strings();
  const profile = offeredProfiles(rig).find((one) => one.name === name);
  if (!profile) return text.missing(name);
  if (profile.isStub) return text.stub(name);
  return text.builtIn[rig.builtInProfiles.findIndex((one) => one.name === name)] ?? name;
}
