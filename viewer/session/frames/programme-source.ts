import type { Attitudes, Frame, Stage } from "#client/index.ts";
import { DEFAULT_PROGRAMME, type ProgrammeSource } from "#contract/limits/programme.ts";
import { FrameDecoder } from "#contract/stream/frame-decoder.ts";

const NO_ATTITUDES: Attitudes = { ids: new Uint16Array(), attitudesDeg: new Float32Array(), timeMs: 0 };

/**
 * Passes on the fleet's frames or the plan's, whichever the programme shows. The page takes either for its swarm, so
 * the camera, the director and the lights need not know which it is. Attitudes are the fleet's, so the plan has none.
 */
export function followProgrammeSource(
  stage: Pick<Stage, "on">,
  take: (frame: Frame) => void,
  takeAttitudes: (attitudes: Attitudes) => void,
): void {
  const empty = new FrameDecoder().frame;
  const latest: Record<ProgrammeSource, Frame> = { fleet: empty, plan: empty };
  let shown: ProgrammeSource = DEFAULT_PROGRAMME.source;
  let attitudes = NO_ATTITUDES;
  const hear = (source: ProgrammeSource, frame: Frame): void => {
    latest[source] = frame;
    if (source === shown) take(frame);
  };
  stage.on("frame", (frame) => hear("fleet", frame));
  stage.on("plan", (frame) => hear("plan", frame));
  stage.on("attitudes", (heard) => {
    attitudes = heard;
    if (shown === "fleet") takeAttitudes(heard);
  });
  stage.on("programme", ({ source }) => {
    if (source === shown) return;
    shown = source;
    takeAttitudes(source === "fleet" ? attitudes : NO_ATTITUDES);
    take({ ...latest[source], cut: true, idsChanged: true });
  });
}
