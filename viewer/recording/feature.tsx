import "./recording.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { formatBytes } from "../language/quantities.ts";
import { useWhyNot } from "../people/allowed.tsx";
import { Refusal, useCommand } from "../shell/command.tsx";
import type { Feature } from "../shell/feature.ts";
import { strings as shellStrings } from "../shell/strings.ts";
import { useStation } from "../station.ts";
import { formatShowTime } from "../timeline/clock-face.ts";
import { strings } from "./strings.ts";

const SOURCES = ["live", "shown"] as const;
/** Sweden writes dates as ISO 8601 does, so names sort by time. */
const LOCAL_TIME = new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "medium" });

const source = signal<(typeof SOURCES)[number]>("live");

export const recording: Feature = { Control: RecordButton };

/** It has no key: a stray one must never end a recording. */
function RecordButton(): JSX.Element {
  const { link } = useStation();
  const running = link.shows.value?.shows.find(({ isRecording }) => isRecording);
  const command = useCommand();
  const whyNot = useWhyNot("operator");
  const text = strings();
  const toggle = (): Promise<unknown> =>
    running
      ? link.stage.stopRecording(running.id)
      : link.stage.startRecording({ name: text.newName(LOCAL_TIME.format(new Date())), source: source.value });
  return (
    <div class="recorder">
      <button
        type="button"
        aria-label={text.record}
        aria-pressed={!!running}
        aria-busy={command.isRunning}
        title={whyNot ?? (running ? text.stop : `${text.record}: ${text.sources[source.value]}`)}
        disabled={!link.connected.value || !!whyNot}
        onClick={() => command.run(toggle)}
      >
        <span class="record-sign" />
        {running ? (
          <span>
            {text.running} {formatShowTime(running.durationS)} · {formatBytes(running.sizeBytes)}
          </span>
        ) : (
          <span class="record-word">{text.record}</span>
        )}
      </button>
      {command.error !== undefined && (
        <div class="surface">
          <Refusal error={command.error} />
          <button type="button" onClick={command.dismiss}>
            {shellStrings().close}
          </button>
        </div>
      )}
    </div>
  );
}

export function RecordingSource(): JSX.Element {
  const id = useId();
  const text = strings();
  return (
    <div class="part">
      <label for={id}>{text.source}</label>
      <select
        id={id}
        value={source.value}
        onChange={(event) => (source.value = SOURCES[event.currentTarget.selectedIndex])}
      >
        {SOURCES.map((choice) => (
          <option key={choice} value={choice}>
            {text.sources[choice]}
          </option>
        ))}
      </select>
    </div>
  );
}
