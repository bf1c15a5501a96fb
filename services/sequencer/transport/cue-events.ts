import type { Cue } from "#contract/api/show-schemas.ts";
import { eventMessages } from "#contract/messages/events.ts";
import type { Playhead } from "#core/time/playhead.ts";
import type { Library } from "../library/library.ts";
import type { FlightMonitor } from "../recorder/flight-monitor.ts";
import type { Transport } from "./transport.ts";

/** Tells recordings of each cue that the show clock plays through. One that it jumps over was not passed. */
export function recordCues(monitor: FlightMonitor, transport: Transport, library: Library): void {
  let show: { id: string; name: string; cues: Cue[] } | undefined;
  let last: (Playhead & { seeks: number; showId: string | undefined }) | undefined;
  const update = (): void => {
    const now = { ...transport.clock.read(), seeks: transport.clock.seeks, showId: transport.showId };
    if (show && last?.state === "playing" && last.showId === now.showId && last.seeks === now.seeks) {
      for (const { name } of cuesPassed(show.cues, last, now))
        monitor.addEvents([{ kind: "cue", ...eventMessages.cuePassed({ show: show.name, cue: name }) }], now.atMs);
    }
    last = now;
  };
  const findShow = (): void => {
    const id = transport.showId;
    show = id !== undefined && library.has(id) ? library.find(id).summary : undefined;
  };
  library.onChange((id) => id === transport.showId && findShow());
  transport.onChange(() => {
    update();
    findShow();
  });
  transport.onFrame(update);
}

/** Between two readings of a clock that played on. */
export function cuesPassed(cues: Cue[], from: Playhead, to: Playhead): Cue[] {
  const between = (startS: number, endS: number) => cues.filter(({ timeS }) => timeS >= startS && timeS < endS);
  if (to.state === "stopped") return [];
  if (to.timeS < from.timeS)
    return to.loop ? [...between(from.timeS, to.loop.endS), ...between(to.loop.startS, to.timeS)] : [];
  return between(
    from.timeS,
    to.timeS >= to.durationS && to.state === "paused" ? to.timeS + Number.EPSILON * (1 + to.timeS) : to.timeS,
  );
}
