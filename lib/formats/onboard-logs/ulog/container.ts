// PX4's ULog: a header, then messages of a 16-bit size, a letter and a body.
// Not read with @foxglove/ulog 2.3.2, which took 45 to 130 ms for real logs of 0.6 to 1.6 MB even when asked for six
// topics only. A fleet's import has 40 ms for each 3 MB.
import { onboardLogMessages } from "#contract/messages/onboard-logs.ts";
import { textSeverityOf } from "#contract/telemetry/texts.ts";
import { BootBuilder, finishLog, type LogContent } from "../log/boot-builder.ts";
import { RecordClock } from "../log/record-clock.ts";
import { binaryFields, SCALARS, SkippedBytes, textAt, viewOf } from "../log/record-fields.ts";
import { type TopicFormat, TopicFormats } from "./formats.ts";
import { TOPIC_READERS } from "./topics.ts";

const MAGIC = [0x55, 0x4c, 0x6f, 0x67, 0x01, 0x12, 0x35];
const FILE_HEADER_BYTES = 16;
const HEADER_BYTES = 3;
/** Longer ones are possible, but PX4 writes none. */
const LONGEST_MESSAGE = 4096;
const DATA = 0x44;
const [LETTER_A, LETTER_Z, DIGIT_0] = [0x41, 0x5a, 0x30];
/** The one incompatible flag that is known: a crash dump follows the log. */
const DATA_APPENDED = 1;
const [, readUint64] = SCALARS.uint64_t;

interface Subscription {
  format: TopicFormat;
  read: ((record: number) => void) | undefined;
}

export function isULog(bytes: Uint8Array, at = 0): boolean {
  return MAGIC.every((byte, index) => bytes[at + index] === byte);
}

export function readULog(bytes: Uint8Array): LogContent {
  return new ULogReader(bytes).read();
}

class ULogReader {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #clock = new RecordClock(() => this.#newBoot());
  readonly #formats = new TopicFormats();
  readonly #subscriptions = new Map<number, Subscription>();
  /** From the information and parameters, which come before any time. */
  #header: { systemId?: number; firmware?: string; hardware?: string } = {};
  #droppedMs = 0;
  #isNewerFormat = false;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = viewOf(bytes);
  }

  read(): LogContent {
    const bytes = this.#bytes;
    const skipped = new SkippedBytes();
    let isInStep = true;
    for (let at = 0; at + HEADER_BYTES <= bytes.length; ) {
      let end = this.#endOf(at, isInStep);
      // After damage, bytes that look like one message by chance are not followed by a second.
      if (end && (isInStep ? this.#mayStart(end) : end === bytes.length || this.#endOf(end, true))) {
        this.#readMessage(bytes[at + 2], at + HEADER_BYTES, end);
        if (this.#isNewerFormat) return { boots: [], notes: [onboardLogMessages.onboardNewerFormat()] };
      } else if (bytes[at] === MAGIC[0] && isULog(bytes, at) && at + FILE_HEADER_BYTES <= bytes.length) {
        this.#clock.startHeader();
        this.#subscriptions.clear();
        this.#header = {};
        end = at + FILE_HEADER_BYTES;
      } else end = 0;
      isInStep = end > 0;
      if (isInStep) skipped.read(at, end);
      at = end || at + 1;
    }
    this.#clock.end();
    const damage = skipped.notes(bytes, LONGEST_MESSAGE);
    if (this.#droppedMs > 0) damage.push(onboardLogMessages.onboardDropouts({ ms: this.#droppedMs }));
    return finishLog(this.#clock.boots, this.#clock.strays, damage);
  }

  /** Whether a message or a further log can start here, as far as the file goes. */
  #mayStart(at: number): boolean {
    const letter = this.#bytes[at + 2];
    return letter === undefined || (letter >= LETTER_A && letter <= LETTER_Z) || isULog(this.#bytes, at);
  }

  /** 0 if no whole message starts here. Out of step, only those count whose size or text can be checked. */
  #endOf(at: number, isInStep: boolean): number {
    const bytes = this.#bytes;
    const letter = bytes[at + 2];
    if (!(letter >= LETTER_A && letter <= LETTER_Z)) return 0;
    const size = this.#view.getUint16(at, true);
    const body = at + HEADER_BYTES;
    if (size < 2 || body + size > bytes.length) return 0;
    if (letter === DATA) {
      const format = this.#subscriptions.get(this.#view.getUint16(body, true))?.format;
      return format && size - 2 >= format.leastBytes && size - 2 <= format.bytes ? body + size : 0;
    }
    if (isInStep) return body + size;
    const start =
      size > LONGEST_MESSAGE ? "" : String.fromCharCode(...bytes.subarray(at + 2, body + Math.min(size, 64)));
    return /^(F\w+:|A...\w+$|[IP].\w+(\[\d+\])? \w|L[0-7].{8}[ -~]+)/s.test(start) ? body + size : 0;
  }

  #readMessage(letter: number, body: number, end: number): void {
    const bytes = this.#bytes;
    if (letter === DATA) {
      this.#subscriptions.get(this.#view.getUint16(body, true))?.read?.(body + 2);
      return;
    }
    switch (String.fromCharCode(letter)) {
      case "B":
        this.#isNewerFormat =
          body === FILE_HEADER_BYTES + HEADER_BYTES &&
          (bytes[body + 8] > DATA_APPENDED || bytes.subarray(body + 9, body + 16).some(Boolean));
        break;
      case "F":
        this.#formats.define(textAt(bytes, body, end));
        break;
      case "A":
        if (end > body + 3)
          this.#subscribe(bytes[body], this.#view.getUint16(body + 1, true), textAt(bytes, body + 3, end));
        break;
      case "I":
      case "P":
        this.#readValue(body + 1, body + 1 + bytes[body], end);
        break;
      case "L":
        this.#readText(body, body + 1, end);
        break;
      // The same with a tag.
      case "C":
        this.#readText(body, body + 3, end);
        break;
      case "O":
        this.#droppedMs += this.#view.getUint16(body, true);
    }
  }

  #subscribe(instance: number, id: number, topic: string): void {
    const format = this.#formats.get(topic);
    if (!format) return;
    const fields = binaryFields(this.#bytes, format.layout);
    const timeUs = fields.number("timestamp");
    const read = instance === 0 ? TOPIC_READERS.get(topic)?.(fields) : undefined;
    this.#subscriptions.set(id, { format, read: read && ((at) => this.#clock.add(read, at, timeUs(at) / 1000)) });
  }

  #readValue(keyAt: number, valueAt: number, end: number): void {
    if (valueAt >= end) return;
    const bytes = this.#bytes;
    const name = textAt(bytes, keyAt, valueAt).split(" ")[1];
    if (name === "ver_hw") this.#header.hardware = textAt(bytes, valueAt, end);
    if (end - valueAt !== 4) return;
    if (name === "MAV_SYS_ID") this.#header.systemId = this.#view.getInt32(valueAt, true);
    if (name === "ver_sw_release") this.#header.firmware = [3, 2, 1].map((byte) => bytes[valueAt + byte]).join(".");
  }

  #readText(levelAt: number, timeAt: number, end: number): void {
    if (timeAt + 8 > end) return;
    const severity = textSeverityOf(this.#bytes[levelAt] - DIGIT_0);
    const text = textAt(this.#bytes, timeAt + 8, end);
    const timeMs = readUint64(this.#view, timeAt) / 1000;
    this.#clock.add((_record, atMs, boot) => boot.addText(atMs, severity, text), levelAt, timeMs);
  }

  #newBoot(): BootBuilder {
    const { systemId = Number.NaN, firmware = null, hardware = null } = this.#header;
    const boot = new BootBuilder();
    Object.assign(boot.facts, { vehicle: "PX4", firmware, hardware });
    boot.setSystemId(systemId);
    return boot;
  }
}
