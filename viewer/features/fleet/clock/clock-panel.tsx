import "./clock.css";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useReducer } from "preact/hooks";
import type { ShowSummary, Transport } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { formatShowTime } from "#ui/language/show-time.ts";
import { Button } from "#ui/widgets/button.tsx";
import { strings } from "./strings.ts";
import { timeAhead } from "./time-ahead.ts";

const UNKNOWN_TIME = "–:––";
const TIME_OF_DAY = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

export function ClockPanel(): JSX.Element {
  const { link, playback } = useSession();
  const transport = link.transport.value;
  const show = link.loadedShow.value;
  const outage = playback.outage.value;
  return (
    <div class="panel-body compact clock">
      {!show || !transport ? (
        <TimeOfDay />
      ) : outage ? (
        <UnknownTime reason={strings().outages[outage]} lastS={transport.timeS} />
      ) : (
        <ShowTime show={show} transport={transport} />
      )}
    </div>
  );
}

function TimeOfDay(): JSX.Element {
  const { link, playback, layout } = useSession();
  const nowMs = Date.now();
  useRenderAfter(1000 - (nowMs % 1000));
  const outage = playback.outage.value;
  const text = strings();
  return (
    <>
      <Face label={text.timeOfDay} digits={TIME_OF_DAY.format(nowMs)} isMuted />
      <div class="clock-line">
        <span class="hint">{text.timeOfDay}</span>
        {outage && <span class="warning">{text.outages[outage]}</span>}
        {!outage && link.transport.value?.showId === null && (
          <Button label={text.loadShow} class="raised" onClick={() => layout.show("shows")} />
        )}
      </div>
    </>
  );
}

/** The show may have been started, stopped or moved since, so no time is given as the present one. */
function UnknownTime({ reason, lastS }: { reason: string; lastS: number }): JSX.Element {
  const text = strings();
  return (
    <>
      <Face label={text.showTime} digits={UNKNOWN_TIME} isMuted>
        <b class="warning">{text.states.unknown}</b>
      </Face>
      <p class="warning">{reason}</p>
      <p class="hint">{text.lastKnown(formatShowTime(Math.floor(lastS)))}</p>
    </>
  );
}

function ShowTime({ show, transport }: { show: ShowSummary; transport: Transport }): JSX.Element {
  const { link, playback } = useSession();
  const { state, rate, loop, following } = transport;
  const timeS = playback.wantedS.value ?? playback.timeS();
  // Everything counts from the whole second, so that all figures change together.
  const wholeS = Math.floor(timeS);
  useRenderAfter(state === "playing" ? ((wholeS + 1 - timeS) * 1000) / rate : undefined);
  const { leftS, next } = timeAhead(show, loop, timeS);
  const countdown = (spanS: number): string => formatShowTime(spanS && Math.max(1, Math.round(timeS + spanS) - wholeS));
  const name = distinctName(link, show);
  const text = strings();
  return (
    <>
      <Face label={text.showTime} digits={formatShowTime(wholeS)} isMuted={state !== "playing"}>
        <b data-state={state}>
          {text.states[state]}
          {rate !== 1 && ` ×${rate}`}
        </b>
        <span>{leftS === undefined ? text.looping : text.left(countdown(leftS))}</span>
        <span class="hint">{text.length(formatShowTime(show.durationS))}</span>
      </Face>
      <progress aria-label={text.progress} max={show.durationS || 1} value={timeS} />
      <div class="clock-line">
        <span class="clock-name" title={name}>
          {name}
        </span>
        <span class={following?.status === "freewheeling" ? "warning" : "hint"}>
          {following ? text.sources[following.source][following.status] : text.ownClock}
        </span>
      </div>
      {next && (
        <div class="clock-line clock-cue">
          <span class="clock-name" title={next.cue.name}>
            <span class="hint">{text.nextCue}</span> {next.cue.name}
          </span>
          <b>{text.after(countdown(next.inS))}</b>
        </div>
      )}
    </>
  );
}

interface FaceProps {
  label: string;
  digits: string;
  isMuted: boolean;
  /** Lines beside the digits. */
  children?: ComponentChildren;
}

function Face({ label, digits, isMuted, children }: FaceProps): JSX.Element {
  return (
    <div class="clock-face">
      <div role="timer" aria-label={label} data-muted={isMuted} style={{ "--characters": digits.length }}>
        {digits}
      </div>
      {children && <div class="clock-notes">{children}</div>}
    </div>
  );
}

/** A clock that went by the console's tick would change its seconds unevenly. */
function useRenderAfter(delayMs: number | undefined): void {
  const [, render] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => {
    if (delayMs === undefined) return undefined;
    const timer = setTimeout(render, Math.ceil(delayMs));
    return () => clearTimeout(timer);
  });
}
