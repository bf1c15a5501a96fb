import type { ShowSummary } from "#client/index.ts";
import { isFlightFormat } from "#contract/limits/recording-limits.ts";
import { leftOutOf } from "#formats/export/left-out.ts";
import { selectedIds } from "#session/selection/selected-ids.ts";
import type { Session } from "#session/session.ts";
import { downloadStream } from "#ui/files/download.ts";
import { strings } from "./strings.ts";

const FORMATS = {
  curves: { json: "JSON", "skybrush-csv": "Skybrush CSV", vviz: "VVIZ" },
  recording: { mcap: "MCAP", csv: "CSV", kml: "KML", foxglove: "Foxglove" },
  unknown: {},
};

/** In a label, in characters. */
const LONGEST_IDS = 16;

interface ShowExport {
  label: string;
  /** What the format has no place for, as a sentence. */
  leftOut: string | undefined;
  run(): Promise<void>;
}

/** One for each format that this show can be saved in. A recording's are of the selected drones, if there are any. */
export function exportsOf(
  { link: { stage }, selection }: Session,
  { id, kind, isRecording }: ShowSummary,
): ShowExport[] {
  const text = strings();
  const selected = selectedIds(selection);
  const formats = Object.entries<string>(FORMATS[kind]).filter(([format]) => !isRecording || isFlightFormat(format));
  return formats.map(([format, name]) => {
    const parts = leftOutOf(format).map((part) => text.parts[part]);
    const ids = isFlightFormat(format) ? selected : undefined;
    return {
      label: ids
        ? text.exportChosen(
            name,
            ids.length > LONGEST_IDS ? `${ids.slice(0, ids.lastIndexOf(",", LONGEST_IDS))}…` : ids,
          )
        : text.export(name),
      leftOut: parts.length > 0 ? text.leftOut(name, parts) : undefined,
      run: () =>
        downloadStream(stage.exportUrl(id, format, ids), (signal) =>
          stage.exportShow(id, format, { signal, ...(ids && { ids }) }),
        ),
    };
  });
}
