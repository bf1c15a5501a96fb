import type { ShowSummary } from "#client/index.ts";
import { leftOutOf } from "#formats/export/left-out.ts";
import type { Session } from "#session/session.ts";
import { downloadStream } from "#ui/files/download.ts";
import { strings } from "./strings.ts";

const FORMATS = {
  curves: { json: "JSON", "skybrush-csv": "Skybrush CSV", vviz: "VVIZ" },
  recording: { mcap: "MCAP" },
  unknown: {},
};

interface ShowExport {
  label: string;
  /** What the format has no place for, as a sentence. */
  leftOut: string | undefined;
  run(): Promise<void>;
}

/** One for each format that this show can be saved in. */
export function exportsOf({ link: { stage } }: Session, { id, kind, isRecording }: ShowSummary): ShowExport[] {
  const text = strings();
  return Object.entries<string>(isRecording ? {} : FORMATS[kind]).map(([format, name]) => {
    const parts = leftOutOf(format).map((part) => text.parts[part]);
    return {
      label: text.export(name),
      leftOut: parts.length > 0 ? text.leftOut(name, parts) : undefined,
      run: () => downloadStream(stage.exportUrl(id, format), (signal) => stage.exportShow(id, format, { signal })),
    };
  });
}
