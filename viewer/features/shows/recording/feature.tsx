import "./recording.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useWhyNot } from "#session/controls/allowed.tsx";
import { perSession, useSession } from "#session/session.ts";
import { Choice } from "#ui/forms/choice.tsx";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatBytes } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";

const SOURCES = ["live", "shown"] as const;
/** The Swedish locale formats dates as ISO 8601, so names sort by time. */
const LOCAL_TIME = new Intl.DateTimeFormat("sv-SE", { dateStyle: "short", timeStyle: "medium" });

const sourceOf = perSession(() => signal<(typeof SOURCES)[number]>("live"));

export const recording: Feature = () => ({ slots: { topBar: [RecordButton] } });

/** It has no shortcut: a stray key press must never end a recording. */
function RecordButton(): JSX.Element {
  const session = useSession();
  const { link } = session;
  const source = sourceOf(session);
  const running = link.shows.value?.shows.find(({ isRecording }) => isRecording);
  const command = useCommand();
  const whyNot = useWhyNot("startRecording");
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
          <span>{text.record}</span>
        )}
      </button>
      {command.error !== undefined && (
        <div class="surface">
          <Refusal error={command.error} />
          <Button label={commonStrings().close} onClick={command.dismiss} />
        </div>
      )}
    </div>
  );
}

export function RecordingSource(): JSX.Element {
  const source = sourceOf(useSession());
  const text = strings();
  return (
    <Choice
      look="part"
      label={text.source}
      options={SOURCES}
      names={text.sources}
      value={source.value}
      onChange={(chosen) => (source.value = chosen)}
    />
  );
}
