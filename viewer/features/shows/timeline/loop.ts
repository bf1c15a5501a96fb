import type { Session } from "#session/session.ts";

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
