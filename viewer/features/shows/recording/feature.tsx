import "./recording.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useWhyNot } from "#session/controls/allowed.tsx";
import type { Action } from "#session/layout/action.ts";
import { type Session, useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { Refusal, useCommand } from "#ui/forms/command.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { formatBytes } from "#ui/language/quantities.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Button } from "#ui/widgets/button.tsx";
import { automaticRecording, runningRecording, sourceOf, startRecording } from "./recorder.ts";
import { strings } from "./strings.ts";

/** The button ignores presses for this long after it has acted. A browser does not report a slow double click as one. */
const SETTLE_MS = 1000;

export const recording: Feature = ({ session }) => ({
  slots: { topBar: [FlightRecorderSign, RecordButton] },
  actions: () => [recordAction(session)],
});

function recordAction(session: Session): Action {
  const running = runningRecording(session);
  const text = strings();
  if (running) {
    const stop = (): Promise<unknown> => session.link.stage.stopRecording(running.id);
    return { label: text.stop, detail: distinctName(session.link, running), needs: "stopRecording", run: stop };
  }
  const detail = text.sources[sourceOf(session).value];
  return { label: text.start, detail, needs: "startRecording", run: () => startRecording(session) };
}

/** Without a connection, nothing says that the recording goes on. */
function FlightRecorderSign(): JSX.Element | null {
  const session = useSession();
  const running = automaticRecording(session);
  const text = strings();
  if (!running || session.playback.outage.value) return null;
  return (
    <span class="flight-recorder" title={text.automaticRunningHint(running.name)}>
      <span class="record-sign" />
      {text.automaticRunning} {formatShowTime(running.durationS)}
    </span>
  );
}

/** It has no shortcut: a stray key press must never end a recording. */
function RecordButton(): JSX.Element {
  const session = useSession();
  const { link } = session;
  const running = runningRecording(session);
  const command = useCommand();
  const whyNot = useWhyNot("startRecording");
  const text = strings();
  const toggle = async (): Promise<void> => {
    await (running ? link.stage.stopRecording(running.id) : startRecording(session));
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  };
  return (
    <div class="recorder">
      <button
        type="button"
        aria-label={text.record}
        aria-pressed={!!running}
        aria-disabled={command.isRunning}
        title={whyNot ?? (running ? text.stop : `${text.record}: ${text.sources[sourceOf(session).value]}`)}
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
