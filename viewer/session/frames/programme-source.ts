import type { Frame, Stage } from "#client/index.ts";
import { DEFAULT_PROGRAMME, type ProgrammeSource } from "#contract/limits/programme.ts";
import { FrameDecoder } from "#contract/stream/frame-decoder.ts";

/**
 * Passes on the fleet's frames or the plan's, whichever the programme shows. The page takes either for its swarm, so
 * the camera, the director and the lights need not know which it is.
 */
export function followProgrammeSource(stage: Pick<Stage, "on">, take: (frame: Frame) => void): void {
  const empty = new FrameDecoder().frame;
  const latest: Record<ProgrammeSource, Frame> = { fleet: empty, plan: empty };
  let shown: ProgrammeSource = DEFAULT_PROGRAMME.source;
  const hear = (source: ProgrammeSource, frame: Frame): void => {
    latest[source] = frame;
    if (source === shown) take(frame);
  };
  stage.on("frame", (frame) => hear("fleet", frame));
  stage.on("plan", (frame) => hear("plan", frame));
  stage.on("programme", ({ source }) => {
    if (source === shown) return;
    shown = source;
    take({ ...latest[source], cut: true, idsChanged: true });
  });
}
