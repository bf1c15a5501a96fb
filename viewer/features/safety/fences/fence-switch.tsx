import type { JSX } from "preact";
import { SettingCheck } from "#session/controls/setting-check.tsx";
import { strings } from "./strings.ts";

export function FenceSwitch(): JSX.Element {
  return <SettingCheck name="showFences" label={strings().show} />;
}
