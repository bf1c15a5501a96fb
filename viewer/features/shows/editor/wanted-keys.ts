import type { Key } from "#contract/api/editing-schemas.ts";
import type { CurveName } from "#contract/limits/show-limits.ts";
import { indexFrom } from "#model/curves/key-change.ts";
import { valueAt } from "#model/curves/keys.ts";
import type { TimeAxis } from "#session/playback/time-axis.ts";
import type { WantedKeys } from "#session/selection/selection.ts";
import type { EditorState } from "./editor-state.ts";
import { findDrone } from "./outline.ts";

/** How much of the flight stays in view on either side. */
const LEAST_MARGIN_S = 3;

/** Selects the keys that shape a drone's flight over a stretch of time, and zooms in on them. */
export async function selectWantedKeys(editor: EditorState, timeAxis: TimeAxis, wanted: WantedKeys): Promise<void> {
  const { editing, selection } = editor;
  const choice = findDrone(editing.tracks.value ?? [], wanted.droneId);
  if (!choice) return;
  await editing.choose(choice);
  const curves = editing.section.value?.curves ?? {};
  const marginS = Math.max(LEAST_MARGIN_S, (wanted.endS - wanted.startS) / 2);
  const [fromS, toS] = [wanted.startS - marginS, wanted.endS + marginS];
  const travelOf = (curve: CurveName): number => {
    const [before, during, after] = [fromS, wanted.startS, toS].map((timeS) =>
      valueAt(curve, curves[curve] ?? [], timeS),
    );
    return Math.abs(during - before) + Math.abs(after - during);
  };
  const axes: CurveName[] = wanted.isHeight ? ["z"] : ["z", "x", "y"];
  selection.showCurve(axes.reduce((most, curve) => (travelOf(curve) > travelOf(most) ? curve : most)));
  selection.curveScope.value = "shown";
  selection.selectDrones(new Set([wanted.droneId]));
  const timesS = keysShaping(selection.keys.value, wanted).map(({ timeS }) => timeS);
  selection.selectKeysAt(timesS);
  editor.clearOutcome();
  timeAxis.frame(Math.min(fromS, (timesS[0] ?? fromS) - 1), Math.max(toS, (timesS.at(-1) ?? toS) + 1));
}

/** Those within the stretch, or else the two that it lies between. */
function keysShaping(keys: readonly Key[], { startS, endS }: WantedKeys): Key[] {
  const within = keys.filter(({ timeS }) => timeS >= startS && timeS <= endS);
  const next = indexFrom(keys, startS);
  return within.length > 0 ? within : keys.slice(Math.max(0, next - 1), next + 1);
}
