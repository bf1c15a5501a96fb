import type { JSX } from "preact";
import { Check } from "#ui/forms/check.tsx";
import { useSession } from "../session.ts";
import type { Settings } from "../settings/settings.ts";

type Switch = { [Name in keyof Settings]: Settings[Name] extends boolean ? Name : never }[keyof Settings];

/** A check box for one of the station's settings. */
export function SettingCheck({ name, label }: { name: Switch; label: string }): JSX.Element {
  const { settings } = useSession();
  return (
    <Check
      label={label}
      checked={settings.current.value[name]}
      onChange={(isOn) => settings.change({ [name]: isOn })}
    />
  );
}
