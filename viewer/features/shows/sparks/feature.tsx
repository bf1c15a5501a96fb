import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { SettingCheck } from "#session/controls/setting-check.tsx";
import { pyroNoteOf, sparksLayer } from "./sparks-layer.ts";
import { strings } from "./strings.ts";

export const sparks: Feature = ({ scene }) => ({
  layers: [sparksLayer(scene)],
  slots: { stageNotes: [PyroNote], stationSwitches: [PyroSwitch] },
});

function PyroNote(): JSX.Element | null {
  const note = pyroNoteOf(useScene()).value;
  return note ? <p class="stage-note surface">{strings()[note]}</p> : null;
}

function PyroSwitch(): JSX.Element {
  return <SettingCheck name="showPyro" label={strings().show} />;
}
