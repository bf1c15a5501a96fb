import type { JSX } from "preact";
import { SettingCheck } from "#session/controls/setting-check.tsx";
import { strings } from "./strings.ts";

export function GhostSwitch(): JSX.Element {
  return <SettingCheck name="showGhosts" label={strings().showGhosts} />;
}
