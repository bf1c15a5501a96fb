import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { stampOf, swarmColumnsOf } from "../../../lib/drones/swarm-columns.ts";
import { FrameEncoder } from "../../../lib/stream/frame-encoder.ts";
import { RemoteClock } from "../../../lib/time/remote-clock.ts";
import { StreamMessageSchema, type SwarmFrame } from "../../../proto/index.ts";
import type { Station } from "./station.ts";

/** With `pump` called at this interval, no station waits as much as 250 ms for a message. */
export const PUMP_MS = 100;

/** State repeats its frame once a second, so one that has been silent for this long is gone. */
const FOLLOW_FOR_MS = 2500;

type Body = NonNullable<MessageInitShape<typeof StreamMessageSchema>["body"]>;
/** A message of which stations need only the latest. */
export type Notice = Exclude<Body, { case: "frame" | undefined }>;

/** Encodes everything once, and hands it to each station that can take it. */
export class Broadcast {
  readonly stations = new Set<Station>();
  readonly totals = { frames: 0, keyframes: 0, skipped: 0, bytes: 0 };
  readonly #now: () => number;
  readonly #encoder = new FrameEncoder();
  /** Encoded without a time, which is added when they are sent. */
  readonly #notices = new Map<string, Uint8Array>();
  #keyframe: Uint8Array | undefined;
  #stateClock = new RemoteClock();
  #last: Pick<SwarmFrame, "epoch" | "sequence" | "cuts"> | undefined;
  #formerEpochs = new Set<string>();
  #heardAtMs = 0;
  #lastFrameAtMs = Number.NEGATIVE_INFINITY;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Add this to a time of state's to get the gateway's. */
  get stateOffsetMs(): number {
    return this.#stateClock.offsetMs;
  }

  join(station: Station): void {
    this.stations.add(station);
    for (const name of this.#notices.keys()) station.owed.add(name);
    this.#catchUp([station], true);
  }

  frame(frame: SwarmFrame): void {
    const { epoch, sequence, cuts } = frame;
    const isNewEpoch = epoch !== this.#last?.epoch;
    // Of two states on one bus, follow one: their frames in turn would be no picture at all.
    if (isNewEpoch && this.#formerEpochs.has(epoch) && this.#now() - this.#heardAtMs < FOLLOW_FOR_MS) return;
    if (isNewEpoch && this.#last)
      this.#formerEpochs = new Set([...this.#formerEpochs, epoch, this.#last.epoch].slice(-8));
    this.#heardAtMs = this.#now();
    if (isNewEpoch) this.#stateClock = new RemoteClock();
    this.#stateClock.observe(frame.sentAtMs, this.#now());
    if (!isNewEpoch && sequence === this.#last?.sequence) return;

    const { offsetMs } = this.#stateClock;
    const newestMs = Math.floor(Math.max(0, ...frame.feeds.map(({ sampledAtMs }) => sampledAtMs)) || frame.sentAtMs);
    const encoded = this.#encoder.encode(swarmColumnsOf(frame), {
      cut: isNewEpoch || cuts !== this.#last?.cuts,
      feeds: frame.feeds.map((feed) => ({ ...feed, sampledAtMs: feed.sampledAtMs + offsetMs })),
      sampledAtMs: newestMs + offsetMs,
      sampledAtStamp: stampOf(newestMs),
    });
    this.#last = { epoch, sequence, cuts };
    this.#keyframe = undefined;

    const timeMs = this.#now();
    const message = asBuffer(encode({ timeMs, body: { case: "frame", value: encoded } }));
    const newcomers: Station[] = [];
    for (const station of this.stations) {
      if (!station.canTakeFrame(timeMs)) {
        station.needsKeyframe = true;
        this.totals.skipped += Number(station.isBehind);
      } else if (station.needsKeyframe) {
        newcomers.push(station);
      } else {
        station.sendFrame(message, timeMs);
        this.totals.frames++;
        this.totals.bytes += message.length;
      }
    }
    this.#lastFrameAtMs = timeMs;
    // After the others, so that those who keep up never wait for a keyframe to be encoded.
    this.#catchUp(newcomers, false);
  }

  /** Sends a notice, unless it says the same as the last of its kind. */
  notify(notice: Notice): void {
    const body = encode({ body: notice });
    const last = this.#notices.get(notice.case);
    if (last && Buffer.compare(last, body) === 0) return;
    this.#notices.set(notice.case, body);
    for (const station of this.stations) station.owed.add(notice.case);
    this.#catchUp(this.stations, false);
  }

  /** Brings up to date the stations that have caught up, and tells the time when frames do not. */
  pump(): void {
    this.#catchUp(this.stations, true);
  }

  #catchUp(stations: Iterable<Station>, mustSpeak: boolean): void {
    const timeMs = this.#now();
    const time = asBuffer(encode({ timeMs }));
    const stamped = new Map<Uint8Array, Uint8Array>();
    // Two protobuf messages end to end read as one with the fields of both.
    const withTime = (body: Uint8Array): Uint8Array => {
      const message = stamped.get(body) ?? Buffer.concat([time, body]);
      stamped.set(body, message);
      this.totals.bytes += message.length;
      return message;
    };

    for (const station of stations) {
      const canTakeFrame = station.canTakeFrame(timeMs);
      if (station.isCongested) continue;
      const getsFrames = canTakeFrame && !station.needsKeyframe && timeMs - this.#lastFrameAtMs < PUMP_MS;
      if (mustSpeak && !getsFrames) station.send(time);
      if (canTakeFrame && station.needsKeyframe && this.#last) {
        this.#keyframe ??= encode({ body: { case: "frame", value: this.#encoder.keyframe() } });
        station.sendFrame(withTime(this.#keyframe), timeMs);
        this.totals.keyframes++;
      }
      if (station.isBehind) continue;
      for (const [name, body] of this.#notices) if (station.owed.delete(name)) station.send(withTime(body));
    }
  }
}

function encode(message: MessageInitShape<typeof StreamMessageSchema>): Uint8Array {
  return toBinary(StreamMessageSchema, create(StreamMessageSchema, message));
}

/** `ws` would otherwise wrap it anew for each station. */
function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
