import type { RowFrame } from "./row-frames.ts";
import type { Silence } from "./silences.ts";

/** A sample that is filled in stays this far before the next real one. */
const JUST_BEFORE_S = 1e-3;

/**
 * Returns a function that fills in each silent drone's assumed position, frame by frame, and takes ownership of the
 * frame. It splits one in two where a drone must first be absent, or first reach an assumed position.
 * `silences` are by their first frame.
 */
export function silenceFiller(silences: readonly Silence[]): (frame: RowFrame) => RowFrame[] {
  const standing = new Set<Silence>();
  let next = 0;
  let number = -1;
  return (frame) => {
    number++;
    while (silences[next]?.afterFrame <= number) standing.add(silences[next++]);
    if (standing.size === 0) return [frame];
    const returning: Silence[] = [];
    const arriving: Silence[] = [];
    frame.isFilledIn = new Uint8Array(frame.sampledAtS.length);
    for (const silence of standing) {
      const { afterFrame, beforeFrame, place } = silence;
      if (number >= beforeFrame) {
        standing.delete(silence);
        if (place === "none" && afterFrame === number - 1) returning.push(silence);
        continue;
      }
      if (number > afterFrame) hold(frame, silence);
      if (typeof place !== "string" && afterFrame >= 0 && number === beforeFrame - 1) arriving.push(silence);
    }
    const frames = [frame];
    if (returning.length > 0) {
      frames.unshift(copyOf(frame));
      frame.isCut = false;
      for (const { row } of returning) frames[0].positionsCm.fill(Number.NaN, row * 3, row * 3 + 3);
    }
    if (arriving.length > 0) {
      const last = { ...copyOf(frame), isCut: false };
      for (const { row, place, endS } of arriving) if (typeof place !== "string") put(last, row, place, endS);
      frames.push(last);
    }
    return frames;
  };
}

function hold(frame: RowFrame, { row, place, cause, startS, endS, afterFrame }: Silence): void {
  if (place === "none") frame.positionsCm.fill(Number.NaN, row * 3, row * 3 + 3);
  else if (place !== "last" && afterFrame < 0) put(frame, row, place, startS);
  else if (place !== "last") frame.sampledAtS[row] = startS;
  else if (cause !== "noSampleTimes") put(frame, row, [], Math.min(frame.timeS, endS - JUST_BEFORE_S));
}

function put(frame: RowFrame, row: number, placeCm: number[], timeS: number): void {
  frame.positionsCm.set(placeCm, row * 3);
  frame.sampledAtS[row] = timeS;
  if (frame.isFilledIn) frame.isFilledIn[row] = 1;
}

function copyOf(frame: RowFrame): RowFrame {
  const [positionsCm, sampledAtS] = [frame.positionsCm.slice(), frame.sampledAtS.slice()];
  return { ...frame, positionsCm, sampledAtS, isFilledIn: frame.isFilledIn?.slice() };
}
