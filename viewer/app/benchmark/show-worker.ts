// Replaces the sender, the gateway and the socket. From the stream's bytes on, it runs the console's own code.

import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { expose } from "comlink";
import { FrameDecoder } from "#contract/stream/frame-decoder.ts";
import { FrameEncoder } from "#contract/stream/frame-encoder.ts";
import { allRows } from "#contract/stream/rows.ts";
import { RemoteClock } from "#core/time/remote-clock.ts";
import { benchShow } from "#engines/demo/bench-show.ts";
import { StreamFrameSchema } from "#proto";
import { FrameSender, REVIEW_EVERY_MS } from "#session/frames/frame-sender.ts";
import type { FrameRequest } from "#session/link/stream-messages.ts";
import { FRAME_RATE_HZ } from "./results.ts";

export type PlayShow = typeof playShow;

const INTERVAL_MS = 1000 / FRAME_RATE_HZ;
/** The system's default. */
const SMOOTHING = 0.8;

expose(playShow);

/** Encodes the show beforehand, so that encoding does not affect the measurement. */
function record(drones: number, durationS: number): Uint8Array[] {
  const show = benchShow({ drones });
  const encoder = new FrameEncoder();
  const positionsM = new Float32Array(drones * 3);
  const leds = new Int32Array(drones);
  const columns = { ids: allRows(drones), positionsCm: new Int32Array(drones * 3), colors: new Int32Array(drones) };
  return Array.from({ length: Math.ceil(durationS * FRAME_RATE_HZ) }, (_, index) => {
    const timeMs = Math.round(index * INTERVAL_MS);
    show.sample(timeMs / 1000, positionsM, new Uint8Array(leds.buffer));
    for (let drone = 0; drone < drones; drone++) {
      const id = show.ids[drone];
      for (let axis = 0; axis < 3; axis++) {
        columns.positionsCm[id * 3 + axis] = Math.round(positionsM[drone * 3 + axis] * 100);
      }
      columns.colors[id] = leds[drone];
    }
    const stamps = Uint32Array.of(timeMs);
    const frame = encoder.encode(
      { ...columns, placedAtMs: stamps, heardAtMs: stamps },
      { cut: false, feeds: [], sampledAtMs: timeMs, sampledAtStamp: timeMs },
    );
    return toBinary(StreamFrameSchema, index === 0 ? encoder.keyframe() : frame);
  });
}

/** Sends frames without end. */
function playShow(drones: number, durationS: number, framePort: MessagePort): void {
  const frames = record(drones, durationS);
  const decoder = new FrameDecoder();
  const pageClock = new RemoteClock();
  const sender = new FrameSender({
    pageMs: () => performance.now() - pageClock.offsetMs,
    gatewayMs: () => decoder.frame.timeMs,
    deliver: (transfer) => framePort.postMessage(transfer, { transfer: [transfer.buffer] }),
  });
  sender.drawOptions.smoothing = SMOOTHING;
  framePort.onmessage = ({ data }: MessageEvent<FrameRequest>) => {
    pageClock.observe(data.pageMs, performance.now());
    sender.ask(data.buffers);
  };
  const startMs = performance.now();
  const playFrame = (index: number): void => {
    const frame = fromBinary(StreamFrameSchema, frames[index % frames.length]);
    if (decoder.decode(frame, frame.sampledAtMs)) sender.take(decoder.frame);
    setTimeout(playFrame, startMs + (index + 1) * INTERVAL_MS - performance.now(), index + 1);
  };
  playFrame(0);
  setInterval(() => sender.review(), REVIEW_EVERY_MS);
}
