// Reads a flight at any moment, or frame by frame. Neither it nor what it imports uses Node, so it runs in a browser too.
import { fromBinary } from "@bufbuild/protobuf";
import { countUpTo } from "#core/time/count-up-to.ts";
import type { Poses } from "#model/swarm/player.ts";
import { type RecordedFrame, type Roster, type StageStatus, StageStatusSchema } from "#proto";
import { framesIn, type Message, messagesIn, parseFrame } from "../chunk.ts";
import { CHANNELS, type ChannelId, UnreadableRecording } from "../format.ts";
import { FrameAges } from "../frame-ages.ts";
import { FrameDecoder } from "../frame-codec.ts";
import { parseRoster } from "../roster-codec.ts";
import { AircraftCursor } from "./aircraft-cursor.ts";
import { AircraftDecoder } from "./aircraft-decoder.ts";
import { type FlightSource, recordsOf } from "./flight-source.ts";

/** What was known at one time. It is good until its reader is next called. */
export interface Moment {
  timeS: number;
  /** Its log time, for `aircraft.ageMs`. */
  atUs: number;
  /** The time of its frame: the last at or before `timeS`. */
  frameS: number;
  /** The drones of the frame, ascending, and north, east and up of each. */
  ids: Uint16Array;
  positionsCm: Int32Array;
  /** When each position was sampled. Unset in format 1. */
  sampledAtS: Float64Array | undefined;
  /** Drones jumped to this frame rather than flew. */
  isCut: boolean;
  followsGap: boolean;
  /** The lost and connecting drones. Like `status`, it is the same object until it changes. */
  roster: Roster | undefined;
  /** The anchor and the problems. */
  status: StageStatus | undefined;
  aircraft: AircraftDecoder;
  /** What a `Player` gives, for all the recording's drones. It costs as much again as the frame. */
  poses(): Poses & { ids: Uint16Array };
}

/** The last message of a channel that is written only when it changes. */
class Standing<Value> {
  message: Message | undefined;
  value: Value | undefined;
  readonly channel: ChannelId;
  readonly #parse: (data: Uint8Array) => Value;

  constructor(channel: ChannelId, parse: (data: Uint8Array) => Value) {
    this.channel = channel;
    this.#parse = parse;
  }

  set(message: Message | undefined): void {
    if (message?.data.byteOffset === this.#offset && message?.logTime === this.message?.logTime) return;
    this.#offset = message?.data.byteOffset;
    // A copy, or it would keep its whole chunk in memory.
    this.message = message && { logTime: message.logTime, data: new Uint8Array(message.data) };
    this.value = this.message && this.#parse(this.message.data);
  }

  #offset: number | undefined;
}

/**
 * Holds at most three chunks and ten seconds of telemetry. Await each call before the next. After one has thrown, use
 * a new reader.
 *
 *     for await (const moment of new FlightReader(source).frames(60, 90)) …
 */
export class FlightReader {
  readonly #source: FlightSource;
  readonly #aircraft: AircraftCursor;
  readonly #decoder = new FrameDecoder();
  readonly #roster = new Standing(CHANNELS.roster.id, parseRoster);
  readonly #status = new Standing(CHANNELS.status.id, (data) => fromBinary(StageStatusSchema, data));
  #records = new Map<number, Promise<Uint8Array>>();
  #drones: { ids: Uint16Array; ages: FrameAges; poses: Poses } | undefined;
  #held:
    | { chunk: number; frame: number; frames: Message[]; coded: RecordedFrame; sampledAtS: Float64Array }
    | undefined;
  #ofRoster: { roster: Roster; aircraft: AircraftDecoder } | undefined;

  constructor(source: FlightSource) {
    this.#source = source;
    this.#aircraft = new AircraftCursor(source);
  }

  /** Before 0 it is the first moment. From the last frame on, it has all that was recorded. Unset without frames. */
  async at(timeS: number): Promise<Moment | undefined> {
    const { chunks } = this.#source.index;
    if (chunks.length === 0) return undefined;
    const endUs = usOf(chunks[chunks.length - 1].messageEndTime);
    const atUs = Math.min(endUs, usOf(chunks[0].messageStartTime) + Math.floor(Math.max(0, timeS) * 1e6 + 0.1));
    return this.#moveTo(atUs, atUs === endUs ? Number.POSITIVE_INFINITY : atUs);
  }

  /** The frame after the last moment, or the first. Unset at the end; once the source's index has grown, it goes on. */
  async next(): Promise<Moment | undefined> {
    const { chunk = -1, frame = 0, frames = [] } = this.#held ?? {};
    const logTime = frames.at(frame + 1)?.logTime ?? this.#source.index.chunks.at(chunk + 1)?.messageStartTime;
    return logTime === undefined ? undefined : this.#moveTo(usOf(logTime), usOf(logTime));
  }

  /** Every frame from `fromS` to `toS`, both included. */
  async *frames(fromS = 0, toS = Number.POSITIVE_INFINITY): AsyncGenerator<Moment> {
    for (let moment = await this.at(fromS); moment && moment.frameS <= toS; moment = await this.next()) {
      if (moment.frameS >= fromS) yield moment;
    }
  }

  async #moveTo(atUs: number, knownUntilUs: number): Promise<Moment> {
    const { chunks, contents } = this.#source.index;
    const chunk = countUpTo(chunks, atUs, ({ messageStartTime }) => usOf(messageStartTime)) - 1;
    const frameUs = this.#decodeFrame(chunk, atUs);
    await Promise.all([frameUs, this.#aircraft.moveTo(knownUntilUs, frameUs)]);
    const [{ coded, sampledAtS }, { ids, ages, poses }] = [this.#held ?? unreachable(), this.#drones ?? unreachable()];
    const startUs = usOf(chunks[0].messageStartTime);
    return {
      ...{ timeS: (atUs - startUs) / 1e6, atUs, frameS: ((await frameUs) - startUs) / 1e6 },
      ...this.#decoder.positions(),
      sampledAtS: contents.hasSampleTimes ? sampledAtS : undefined,
      ...{ isCut: coded.isCut, followsGap: coded.gap !== undefined },
      ...{ roster: this.#roster.value, status: this.#status.value, aircraft: this.#aircraftNow() },
      poses: () => {
        this.#decoder.pose(ids, poses);
        return { ...poses, ids, ages: ages.read(this.#roster.message?.data) };
      },
    };
  }

  /** Resolves to the frame's log time. */
  async #decodeFrame(chunk: number, atUs: number): Promise<number> {
    const { chunks } = this.#source.index;
    const held = this.#held;
    const isOnward = held?.chunk === chunk && usOf(held.frames[held.frame].logTime) <= atUs;
    const followsOn = isOnward || (held?.chunk === chunk - 1 && held.frame === held.frames.length - 1);
    const standing = [this.#roster, this.#status];
    const earlier = standing.map(({ channel }) =>
      followsOn ? -1 : chunks.findLastIndex((one, at) => at < chunk && one.messageIndexOffsets.has(channel)),
    );
    const wanted = [chunk, ...earlier].filter((at) => at >= 0);
    const loaded = new Map<number, Promise<Uint8Array>>();
    for (const at of new Set(wanted)) loaded.set(at, this.#records.get(at) ?? recordsOf(this.#source, chunks[at]));
    this.#records = loaded;
    // If the chunk of an earlier roster is damaged, this second can still be read.
    const [records, ...before] = await Promise.all([
      loaded.get(chunk) ?? unreachable(),
      ...earlier.map((at) => loaded.get(at)?.catch(unlessDamaged)),
    ]);

    const frames = held?.chunk === chunk ? held.frames : framesIn(records);
    const last = countUpTo(frames, atUs, ({ logTime }) => usOf(logTime)) - 1;
    const { ages } = isOnward && this.#drones ? this.#drones : this.#listDrones();
    for (let frame = isOnward ? held.frame + 1 : 0; frame <= last; frame++) {
      const coded = parseFrame(frames[frame].data, frame);
      this.#decoder.decode(coded);
      const sampledAtS = ages.decode(this.#decoder.ids, coded, frames[frame].logTime);
      this.#held = { chunk, frame, frames, coded, sampledAtS };
    }
    const { logTime } = frames[last];
    for (const [place, one] of standing.entries()) {
      const own = messagesIn(records, one.channel).findLast((message) => message.logTime <= logTime);
      if (own || !followsOn) one.set(own ?? (before[place] && messagesIn(before[place], one.channel).at(-1)));
    }
    return usOf(logTime);
  }

  /** A growing recording gains drones, and attitudes. */
  #listDrones(): { ages: FrameAges } {
    const { chunks, contents } = this.#source.index;
    const { ids, hasAttitudes } = contents;
    const angles = hasAttitudes ? ids.length * 3 : 0;
    if (this.#drones?.ids.length === ids.length && this.#drones.poses.attitudesDeg.length === angles)
      return this.#drones;
    const poses = {
      positionsCm: new Float32Array(ids.length * 3),
      attitudesDeg: new Float32Array(angles),
      colors: new Uint8Array(ids.length * 4),
    };
    this.#drones = { ids, poses, ages: new FrameAges(ids, chunks[0].messageStartTime) };
    return this.#drones;
  }

  #aircraftNow(): AircraftDecoder {
    const roster = this.#roster.value;
    if (this.#aircraft.hasBlocks || !roster) return this.#aircraft.decoder;
    if (this.#ofRoster?.roster !== roster) {
      const revision = (this.#ofRoster?.aircraft.revision ?? 0) + 1;
      this.#ofRoster = { roster, aircraft: Object.assign(AircraftDecoder.ofRoster(roster), { revision }) };
    }
    return this.#ofRoster.aircraft;
  }
}

/** A failed request is no damage: going on would show the moment without its lost drones. */
function unlessDamaged(error: unknown): undefined {
  if (!(error instanceof UnreadableRecording)) throw error;
}

function usOf(logTimeNs: bigint): number {
  return Number(logTimeNs / 1000n);
}

function unreachable(): never {
  throw new Error("No frame was decoded.");
}
