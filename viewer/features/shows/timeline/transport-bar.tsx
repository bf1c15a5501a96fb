import "./transport-bar.css";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { ShowSummary, Transport } from "#client/index.ts";
import { RATE_RANGE } from "#core/time/playhead.ts";
import { useWhyNot } from "#session/controls/allowed.tsx";
import { IconButton } from "#session/controls/icon-button.tsx";
import { shownState } from "#session/playback/shown-state.ts";
import { type Session, useSession } from "#session/session.ts";
import { distinctName, distinguishingMark } from "#session/shows/distinct-name.ts";
import { Slot } from "#session/slots/slots.tsx";
import { commonStrings } from "#ui/language/common-strings.ts";
import { NO_VALUE } from "#ui/language/quantities.ts";
import { formatCountdown, formatShowTime } from "#ui/language/show-time.ts";
import { ICONS } from "#ui/widgets/transport-icons.ts";
import { useRenderAfter } from "#ui/widgets/use-render-after.ts";
import { strings } from "./strings.ts";
import { usePlayhead } from "./use-playhead.ts";

export const RATES = [RATE_RANGE.min, 0.25, 0.5, 1, 1.5, 2, 4, RATE_RANGE.max];
/** Throttled: nobody reads faster, and each change costs a layout. */
const READOUT_EVERY_MS = 100;

export function TransportBar({ show, transport }: { show: ShowSummary; transport: Transport }): JSX.Element {
  const session = useSession();
  const { link, playback, layout } = session;
  const { state, rate, loop, mode } = transport;
  const isPlaying = state === "playing";
  const isCounting = !playback.outage.value && transport.countdownS !== null;
  const isOpen = layout.isTimelineOpen.value;
  const whyNot = useWhyNot("patchTransport");
  const mark = distinguishingMark(link, show.id);
  const text = strings();
  return (
    <header class="transport-bar">
      <fieldset disabled={!link.connected.value || !!whyNot}>
        <IconButton icon={ICONS.stop} label={text.stop} needs="stop" keyCap="K" onClick={() => playback.stop()} />
        <IconButton
          icon={ICONS.back}
          label={text.frameBack}
          needs="step"
          keyCap="["
          onClick={() => playback.step(-1)}
        />
        <IconButton
          icon={isPlaying ? ICONS.pause : ICONS.play}
          label={isPlaying ? text.pause : text.play}
          keyCap={commonStrings().space}
          look="primary"
          needs={isPlaying ? "pause" : "play"}
          onClick={() => playback.toggle()}
        />
        <IconButton
          icon={ICONS.forward}
          label={text.frameForward}
          needs="step"
          keyCap="]"
          onClick={() => playback.step(1)}
        />
        <p class="readout">
          {isCounting ? <Countdown /> : <Readout />}
          <span> / {formatShowTime(show.durationS, 2)}</span>
        </p>
        <select
          aria-label={text.rate}
          title={whyNot ?? text.rate}
          value={rate}
          onChange={async ({ currentTarget: select }) => {
            if (!(await playback.change({ rate: Number(select.value) }))) select.value = `${rate}`;
          }}
        >
          {[...new Set([...RATES, rate])]
            .sort((a, b) => a - b)
            .map((choice) => (
              <option key={choice} value={choice}>
                {choice}×
              </option>
            ))}
        </select>
        <IconButton
          icon={ICONS.loop}
          label={text.loop}
          needs="patchTransport"
          keyCap="Q"
          pressed={!!loop}
          onClick={() => toggleLoop(session)}
        />
      </fieldset>
      <Slot name="transportStatus" props={{ show, transport }} />
      <div class="transport-show">
        <h2 title={distinctName(link, show)}>
          <span>{show.name}</span>
          {mark && ` (${mark})`}
        </h2>
        <p class="hint">
          {playback.outage.value ? NO_VALUE : text.states[shownState(transport)]}
          {mode === "compare" && <PlanNote />}
        </p>
      </div>
      <div class="transport-tools">
        <Slot name="transportButtons" props={{ show }} />
        <IconButton
          icon={ICONS.eject}
          label={text.unload}
          needs="loadShow"
          onClick={() => playback.run(() => link.stage.loadShow(null))}
        />
        <IconButton
          icon={isOpen ? ICONS.fold : ICONS.unfold}
          label={isOpen ? text.fold : text.unfold}
          keyCap="T"
          onClick={() => layout.setTimelineOpen(!isOpen)}
        />
      </div>
    </header>
  );
}

function PlanNote(): JSX.Element {
  const isSimulated = useSession()
    .link.sampleFrame()
    ?.feeds.some(({ mode }) => mode === "simulated");
  return <> · {isSimulated ? strings().rehearsing : strings().comparing}</>;
}

function Countdown(): JSX.Element {
  const { link, playback } = useSession();
  void link.transport.value;
  const leftS = playback.countdownS() ?? 0;
  useRenderAfter(leftS > 0 ? (leftS % 1) * 1000 : undefined);
  return (
    <b role="timer" aria-label={strings().showTime}>
      {formatCountdown(leftS)}
    </b>
  );
}

function Readout(): JSX.Element {
  const figures = useRef<HTMLElement>(null);
  const writtenAtMs = useRef(0);
  usePlayhead((timeS, isRunning) => {
    if (!figures.current || (isRunning && performance.now() - writtenAtMs.current < READOUT_EVERY_MS)) return;
    writtenAtMs.current = performance.now();
    figures.current.textContent = formatShowTime(timeS, 2);
  });
  return <b ref={figures} role="timer" aria-label={strings().showTime} />;
}

export function toggleLoop({ link, playback }: Session): void {
  void playback.change({ loop: link.transport.peek()?.loop ? null : true });
}

/** Moves one end to the playhead. The other stays if it can, and otherwise goes to that end of the show. */
export function setLoopEnd({ link, playback }: Session, end: "start" | "end"): void {
  const transport = link.transport.peek();
  if (!transport) return;
  const nowS = playback.timeS();
  const { startS = 0, endS = transport.durationS } = transport.loop ?? {};
  const loop =
    end === "start"
      ? { startS: nowS, endS: endS > nowS ? endS : transport.durationS }
      : { startS: startS < nowS ? startS : 0, endS: nowS };
  void playback.change({ loop });
}
