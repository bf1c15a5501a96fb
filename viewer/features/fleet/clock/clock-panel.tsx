import "./clock.css";
import type { ComponentChildren, JSX } from "preact";
import type { ShowSummary, Transport } from "#client/index.ts";
import { shownState } from "#session/playback/shown-state.ts";
import { useSession } from "#session/session.ts";
import { distinctName } from "#session/shows/distinct-name.ts";
import { formatCountdown, formatShowTime } from "#ui/language/show-time.ts";
import { Button } from "#ui/widgets/button.tsx";
import { useRenderAfter } from "#ui/widgets/use-render-after.ts";
import { Authorisation, FleetNotes } from "./fleet-start.tsx";
import { strings } from "./strings.ts";
import { timeAhead } from "./time-ahead.ts";

const UNKNOWN_TIME = "–:––";
const TIME_OF_DAY = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });

export function ClockPanel(): JSX.Element {
  const { link, playback } = useSession();
  const transport = link.transport.value;
  const show = link.loadedShow.value;
  const outage = playback.outage.value;
  const fleetStart = outage ? undefined : transport?.fleetStart;
  const hasFleetClock = typeof fleetStart?.clockS === "number";

  const isIdle = !transport?.following && transport?.state !== "playing";
  // While nothing else moves the show, the fleet's countdown is the one that matters.
  const clock = isIdle ? "fleet" : "followed";
  const isCounting = playback.countdownS(clock) !== undefined;
  // Once the fleet flies, the ground station may withdraw the authorisation, and that is no trouble.
  const isBeforeStart =
    fleetStart && (fleetStart.clockS === null ? transport?.state !== "playing" : fleetStart.clockS < 0);
  return (
    <div class="panel-body compact clock">
      {transport && isCounting ? (
        <Countdown clock={clock} show={show} transport={transport} />
      ) : !show || !transport ? (
        <TimeOfDay />
      ) : outage ? (
        <UnknownTime reason={strings().outages[outage]} lastS={transport.timeS} />
      ) : (
        <ShowTime show={show} transport={transport} />
      )}
      {!outage && (isBeforeStart || isCounting) && (
        <Authorisation start={fleetStart} isDue={hasFleetClock || isCounting} />
      )}
      {transport && fleetStart && <FleetNotes start={fleetStart} transport={transport} isOnFace={isIdle} />}
    </div>
  );
}

interface CountdownProps {
  clock: "followed" | "fleet";
  show: ShowSummary | undefined;
  transport: Transport;
}

function Countdown({ clock, show, transport }: CountdownProps): JSX.Element {
  const { playback, layout } = useSession();
  const leftS = playback.countdownS(clock) ?? 0;
  useRenderAfter(leftS > 0 ? (leftS % 1) * 1000 : undefined);
  // A cue at 0 is still to come.
  const next = show && timeAhead(show, null, -Math.max(1, Math.ceil(leftS))).next;
  const text = strings();
  return (
    <>
      <Face label={text.showTime} digits={formatCountdown(leftS)} isMuted={false}>
        <b data-state="countingDown">{clock === "fleet" ? text.fleetStarts : text.states.countingDown}</b>
      </Face>
      {show ? (
        <ShowAndSource show={show} following={transport.following} />
      ) : (
        <div class="clock-line">
          <span class="hint">{text.noShow}</span>
          <Button label={text.loadShow} class="raised" onClick={() => layout.show("shows")} />
        </div>
      )}
      {next && <NextCue name={next.cue.name} time={formatShowTime(next.inS)} />}
    </>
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
  const { playback } = useSession();
  const { state, rate, loop, following } = transport;
  const timeS = playback.wantedS.value ?? playback.timeS();
  // Everything counts from the whole second, so that all figures change together.
  const wholeS = Math.floor(timeS);
  useRenderAfter(state === "playing" ? ((wholeS + 1 - timeS) * 1000) / rate : undefined);
  const { leftS, next } = timeAhead(show, loop, timeS);
  const countdown = (spanS: number): string => formatShowTime(spanS && Math.max(1, Math.round(timeS + spanS) - wholeS));
  const text = strings();
  return (
    <>
      <Face label={text.showTime} digits={formatShowTime(wholeS)} isMuted={state !== "playing"}>
        <b data-state={state}>
          {text.states[shownState(transport)]}
          {rate !== 1 && ` ×${rate}`}
        </b>
        <span>{leftS === undefined ? text.looping : text.left(countdown(leftS))}</span>
        <span class="hint">{text.length(formatShowTime(show.durationS))}</span>
      </Face>
      <progress aria-label={text.progress} max={show.durationS || 1} value={timeS} />
      <ShowAndSource show={show} following={following} />
      {next && <NextCue name={next.cue.name} time={countdown(next.inS)} />}
    </>
  );
}

function ShowAndSource({ show, following }: { show: ShowSummary; following: Transport["following"] }): JSX.Element {
  const name = distinctName(useSession().link, show);
  const text = strings();
  return (
    <div class="clock-line">
      <span class="clock-name" title={name}>
        {name}
      </span>
      <span class={following?.status === "freewheeling" ? "warning" : "hint"}>
        {following ? text.sources[following.source][following.status] : text.ownClock}
      </span>
    </div>
  );
}

function NextCue({ name, time }: { name: string; time: string }): JSX.Element {
  const text = strings();
  return (
    <div class="clock-line clock-cue">
      <span class="clock-name" title={name}>
        <span class="hint">{text.nextCue}</span> {name}
      </span>
      <b>{text.after(time)}</b>
    </div>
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
