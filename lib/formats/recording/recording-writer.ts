import { open } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import type { MessageInitShape } from "@bufbuild/protobuf";
import { McapChunkBuilder, McapRecordBuilder } from "@mcap/core";
import { recordingFileMessages } from "#contract/messages/recording-files.ts";
import type { Omission, StoredOmission } from "#contract/unchecked/omissions.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { GapCause, type RecordedFrame, RecordedFrameSchema } from "#proto";
import { encode } from "#runtime/bus/encode.ts";
import { writeAtomically } from "#runtime/storage/atomic-file.ts";
import { type Attachment, appendAttachment, appendOnce } from "./attachments.ts";
import { packChunk } from "./compression.ts";
import { withOmission } from "./contents.ts";
import { FlightLog } from "./flight-log.ts";
import { type Body, CHANNELS, CHUNK_LIMITS, type ChannelId, type Contents, CUT_SHORT } from "./format.ts";
import { FrameEncoder, type Swarm } from "./frame-codec.ts";
import { beginningOf, endingOf, writeContents } from "./framing.ts";
import { type Gap, GapTally, lacksFrames } from "./gaps.ts";
import { type LightingEntry, LightingLog } from "./lighting.ts";
import { type WritableFile, writeAt } from "./recording-file.ts";
import { SampleTimeEncoder, wholeMsOf } from "./sample-times.ts";

type StateChannel = "roster" | "status";

export interface TimedSwarm extends Swarm {
  /** Since 1970. A frame that is no later than the one before is put a microsecond after it. */
  atMs: number;
  /** How long before `atMs` each position was sampled: one for all, or one for each drone. Unset means 0. */
  agesMs?: ArrayLike<number> | undefined;
  isCut?: boolean;
  /** The time of day, if it is known. That of the first frame dates the recording. */
  utcMs?: number | undefined;
  /** Only in a live recording. */
  freshness?: Freshness;
}

export interface Freshness extends Pick<RecordedFrame, "heardIds" | "heardAgesMs" | "clockOffsetMs"> {
  feeds: Array<{ ageMs: number; intervalMs: number }>;
}

/** Supplies the flight's setup, which is written with each chunk and with the ending. */
interface SetupSource {
  onFrame(timeS: number, isCut: boolean): void;
  takeAttachments(): Attachment[];
  revise(omissions: StoredOmission[]): StoredOmission[];
}

const NO_DRONES = recordingFileMessages.recordingHasNoDrones();
const SIMULATED = recordingFileMessages.recordingHasSimulated();

/**
 * Streams frames into an MCAP file, a chunk at a time. Await each call before making the next. After a call has
 * failed, only `finish` may follow: it keeps every chunk that was written whole.
 */
export class RecordingWriter {
  /** What is in the file so far. */
  readonly body: Body;
  /** Takes the telemetry, health, names and events. */
  readonly flight: FlightLog;
  setup: SetupSource | undefined;
  readonly #file: WritableFile;
  readonly #encoder = new FrameEncoder();
  readonly #sampleTimes = new SampleTimeEncoder();
  readonly #chunk = new McapChunkBuilder({ useMessageIndex: true });
  readonly #isSeen = new Uint8Array(MAX_DRONES);
  readonly #gaps: GapTally;
  readonly #lighting: LightingLog;
  /** Rosters and statuses that wait for a chunk to open. */
  readonly #waiting = new Map<ChannelId, Uint8Array>();
  readonly #sequences = new Map<ChannelId, number>();
  /** The description that goes with the next chunk, apart from its warnings. */
  #contents: Contents;
  #isSimulated: boolean;
  /** The next frame is the first after an interruption, and so a cut. */
  #isResuming: boolean;
  #gap: Gap | undefined;
  #firstNs: bigint | undefined;
  #lastNs: bigint;
  #syncing: Promise<void> | undefined;
  #syncFailure: unknown;

  /** The file appears with its beginning whole, or not at all. If `isSimulated`, that beginning says so. */
  static async create(
    path: string,
    {
      isSimulated,
      ...label
    }: Pick<Contents, "name" | "createdAtMs" | "flownAtMs" | "isAutomatic"> & { isSimulated?: boolean },
    openFile: (path: string) => Promise<WritableFile> = (created) => open(created, "r+"),
  ): Promise<RecordingWriter> {
    const empty = { ids: new Uint16Array(), hasAttitudes: false, hasSampleTimes: true, omissions: [] };
    const { bytes, body } = beginningOf({ ...label, ...empty, warnings: isSimulated ? [SIMULATED] : [] });
    await writeAtomically(path, bytes);
    return new RecordingWriter(await openFile(path), body);
  }

  /** Goes on with a file that has no ending, after its last whole chunk and a gap. */
  static async resume(path: string, body: Body): Promise<RecordingWriter> {
    const file = await open(path, "r+");
    await file.truncate(body.sizeBytes).catch(async (error: unknown) => {
      await file.close();
      throw error;
    });
    const writer = new RecordingWriter(file, body);
    writer.markGap({ cause: GapCause.SEQUENCER_RESTARTED, frames: 0 });
    return writer;
  }

  private constructor(file: WritableFile, body: Body) {
    this.#file = file;
    this.body = body;
    this.flight = new FlightLog(body, () => this.#firstNs);
    this.#lighting = new LightingLog(body);
    this.#contents = { ...body.contents };
    for (const id of body.contents.ids) this.#isSeen[id] = 1;
    this.#isSimulated = body.contents.warnings.some(({ code }) => code === SIMULATED.code);
    this.#gaps = new GapTally(body.contents.warnings.filter(({ code }) => code !== SIMULATED.code));
    for (const [channelId, count] of body.messageCounts) this.#sequences.set(channelId, Number(count));
    this.#firstNs = body.chunks.at(0)?.messageStartTime;
    this.#lastNs = body.chunks.at(-1)?.messageEndTime ?? 0n;
    this.#isResuming = body.chunks.length > 0;
  }

  /** The show time of the latest frame. */
  get timeS(): number {
    return Number(this.#lastNs - (this.#firstNs ?? 0n)) / 1e9;
  }

  /** Frames before the first one with drones are left out. */
  async addFrame(frame: TimedSwarm): Promise<void> {
    if (this.#firstNs === undefined && frame.ids.length === 0) return;
    const givenNs = BigInt(Math.round(frame.atMs * 1000)) * 1000n;
    const atNs = this.#firstNs === undefined || givenNs > this.#lastNs ? givenNs : this.#lastNs + 1000n;
    const chunk = this.#chunk;
    const spanMs = Number(atNs - chunk.messageStartTime) / 1e6;
    if (spanMs >= CHUNK_LIMITS.spanMs || chunk.byteLength >= CHUNK_LIMITS.bytes) await this.flush();

    if (this.#firstNs === undefined && frame.utcMs !== undefined) this.#contents.startedAtMs = Math.round(frame.utcMs);
    await this.#append(this.#lighting.takeStanding());
    this.#firstNs ??= atNs;
    this.#lastNs = atNs;
    const coded = this.#encoder.encode(frame, chunk.numMessages === 0);
    if (coded.idSteps) this.#addIds(frame.ids);
    this.#contents.hasAttitudes ||= coded.attitudeLanes.length > 0;
    const sampleTimes = this.#sampleTimes.encode(frame, wholeMsOf(atNs), coded.isKeyframe);
    const isCut = frame.isCut || this.#isResuming;
    const recorded = { ...coded, ...frame.freshness, sampleTimes, isCut, gap: this.#gap };
    this.#add(CHANNELS.frames.id, encode(RecordedFrameSchema, recorded));
    this.setup?.onFrame(this.timeS, isCut);
    this.#isResuming = false;
    this.#gap = undefined;
    for (const [channelId, data] of this.#waiting) this.#add(channelId, data);
    this.#waiting.clear();
  }

  /** A roster or a status. It takes the time of the latest frame or, between chunks, of the next. */
  addMessage<Kind extends StateChannel>(
    kind: Kind,
    message: MessageInitShape<(typeof CHANNELS)[Kind]["schema"]>,
  ): void {
    const { id, schema } = CHANNELS[kind];
    const data = encode<(typeof CHANNELS)[Kind]["schema"]>(schema, message);
    if (this.#chunk.numMessages > 0) this.#add(id, data);
    else this.#waiting.set(id, data);
  }

  /** Adds a content-addressed attachment, which survives a crash once the next chunk does. Resolves to its name. */
  attach(attachment: Attachment): Promise<string> {
    return appendOnce(this.#file, this.body, attachment);
  }

  /** It survives a crash once the next chunk does. */
  addLighting(entry: LightingEntry): Promise<void> {
    return this.#append(this.#lighting.add(entry, this.#firstNs !== undefined));
  }

  /** The warning is written with the next chunk, so no simulated frame outlives a crash without it. */
  markSimulated(): void {
    this.#isSimulated = true;
  }

  /** It is written with the next chunk, or with the ending. */
  addOmission(omission: Omission): void {
    this.#contents = withOmission(this.#contents, omission);
  }

  /** Frames are missing after the latest. */
  markGap(gap: Gap): void {
    if (this.#firstNs === undefined) return;
    const afterS = gap.atMs === undefined ? this.timeS : Math.max(0, gap.atMs - Number(this.#firstNs) / 1e6) / 1000;
    this.#gaps.add(gap, afterS);
    this.flight.addGap(gap.atMs ?? Number(this.#lastNs / 1000n) / 1000, gap);
    if (this.#gap && !lacksFrames(gap)) return;
    this.#gap = { cause: gap.cause, frames: gap.frames + (this.#gap?.frames ?? 0) };
  }

  /** Closes the open chunk. Once this resolves, its frames outlive the process. */
  async flush(): Promise<void> {
    if (this.#syncFailure) throw this.#syncFailure;
    if (this.#chunk.numMessages === 0) return;
    try {
      await this.#writeChunk();
    } finally {
      this.#chunk.reset();
    }
    // Not awaited: a disk can take seconds over it, and the frames queued meanwhile would die with the process.
    this.#syncing ??= this.#file
      .datasync()
      .catch((error: unknown) => {
        this.#syncFailure = error;
      })
      .finally(() => {
        this.#syncing = undefined;
      });
  }

  /** Writes what is left and the index, and closes the file. Resolves to its size. If it fails, the body still plays. */
  async finish(warnings: CodedMessage[] = []): Promise<number> {
    const { body } = this;
    try {
      await this.#syncing;
      await (this.#chunk.numMessages > 0 ? this.#writeChunk() : this.#writeAttachments());
      const all = [...this.#warnings(), ...warnings, ...(this.#firstNs === undefined ? [NO_DRONES] : [])];
      if (this.#gap && lacksFrames(this.#gap)) this.addOmission(CUT_SHORT);
      body.contents = { ...body.contents, warnings: all, omissions: this.#contents.omissions };
      return await endFile(this.#file, body);
    } finally {
      await this.#file.close();
    }
  }

  #warnings(): CodedMessage[] {
    return [...this.#gaps.warnings(), ...(this.#isSimulated ? [SIMULATED] : [])];
  }

  #add(channelId: ChannelId, data: Uint8Array): void {
    const sequence = this.#sequences.get(channelId) ?? 0;
    this.#sequences.set(channelId, sequence + 1);
    this.#chunk.addMessage({ channelId, sequence, logTime: this.#lastNs, publishTime: this.#lastNs, data });
  }

  #addIds(ids: Uint16Array): void {
    const newIds = ids.filter((id) => this.#isSeen[id] === 0);
    if (newIds.length === 0) return;
    for (const id of newIds) this.#isSeen[id] = 1;
    this.#contents.ids = Uint16Array.from([...this.#contents.ids, ...newIds]).sort();
  }

  async #append(attachments: Attachment[]): Promise<void> {
    for (const attachment of attachments) await appendAttachment(this.#file, this.body, attachment);
  }

  async #writeAttachments(): Promise<void> {
    await this.#append(await this.flight.takeAttachments());
    if (!this.setup) return;
    await this.#append(this.setup.takeAttachments());
    this.#contents.omissions = this.setup.revise(this.#contents.omissions);
  }

  /** After the attachments, one write: the contents if they have changed, the chunk, and its indexes, the frames' last. */
  async #writeChunk(): Promise<void> {
    await this.#writeAttachments();
    const { body } = this;
    const records = new McapRecordBuilder();
    const offset = (): bigint => BigInt(body.sizeBytes + records.length);
    const contents = { ...this.#contents, warnings: this.#warnings() };
    const isSame = isDeepStrictEqual(contents, body.contents);
    const metadata = isSame ? [] : [writeContents(records, contents, body.sizeBytes)];

    const chunk = await packChunk(this.#chunk);
    const chunkStartOffset = offset();
    const chunkLength = records.writeChunk(chunk);
    const indexes = [...this.#chunk.indices].sort((a, b) => b.channelId - a.channelId);
    const messageIndexOffsets = new Map<ChannelId, bigint>();
    for (const index of indexes) {
      messageIndexOffsets.set(index.channelId, offset());
      records.writeMessageIndex(index);
    }
    const messageIndexLength = offset() - chunkStartOffset - chunkLength;
    await writeAt(this.#file, records.buffer, body.sizeBytes);

    const { messageStartTime, messageEndTime, compression, uncompressedSize } = chunk;
    body.chunks.push({
      ...{ messageStartTime, messageEndTime, compression, uncompressedSize },
      ...{ compressedSize: BigInt(chunk.records.length), chunkStartOffset, chunkLength },
      ...{ messageIndexOffsets, messageIndexLength },
    });
    for (const { channelId, records: entries } of indexes) {
      body.messageCounts.set(channelId, (body.messageCounts.get(channelId) ?? 0n) + BigInt(entries.length));
    }
    body.metadata.push(...metadata);
    body.contents = contents;
    body.sizeBytes += records.length;
  }
}

/** Cuts off whatever follows the body, and writes the ending. Interrupted at any point, it leaves the body as it was. */
export async function endFile(file: WritableFile, body: Body): Promise<number> {
  const ending = endingOf(body);
  await file.truncate(body.sizeBytes);
  await writeAt(file, ending, body.sizeBytes);
  await file.datasync();
  return body.sizeBytes + ending.length;
}
