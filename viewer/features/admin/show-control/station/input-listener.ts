import { signal } from "@preact/signals";
import type { StationInput } from "#contract/api/show-control-schemas.ts";
import type { TimecodeReading } from "#formats/timecode/reading.ts";
import { audioInput } from "./audio-input.ts";
import { type ChannelReport, type Device, type InputTrouble, type OpenInput, troubleOf } from "./input.ts";
import { InputSettings } from "./input-settings.ts";
import { midiInput } from "./midi-input.ts";
import { SignalMonitor, type SignalStatus } from "./signal-monitor.ts";

const DRIVERS = { ltc: audioInput, mtc: midiInput };
const CHECK_MS = 1000;

/** Keeps one input open, and opens it again when its device comes back. */
export class InputListener {
  readonly input: StationInput;
  readonly settings: InputSettings;
  readonly devices = signal<Device[]>([]);
  readonly trouble = signal<InputTrouble | undefined>("asking");
  monitor = new SignalMonitor();
  readonly #onReading: (reading?: TimecodeReading) => void;
  readonly #timer = setInterval(() => this.#check(), CHECK_MS);
  #open: OpenInput | undefined;
  /** Counts closings, so that an opening which has been overtaken can tell. */
  #closings = 0;
  #isOpening = false;

  /** `onReading` is also called without one, at least once a second. */
  constructor(input: StationInput, onReading: (reading?: TimecodeReading) => void) {
    this.input = input;
    this.settings = new InputSettings(input);
    this.#onReading = onReading;
    void this.reopen();
  }

  status(): SignalStatus | { kind: InputTrouble } {
    const kind = this.trouble.value;
    return kind ? { kind } : this.monitor.status(this.input, this.settings.current.value.channel, performance.now());
  }

  chooseDevice(deviceId: string | undefined): void {
    this.settings.change({ deviceId, channel: 0 });
    void this.reopen();
  }

  async reopen(): Promise<void> {
    this.#closeDevice();
    const driver = DRIVERS[this.input];
    if (!isSecureContext || !driver.isSupported()) {
      this.trouble.value = isSecureContext ? "unsupported" : "insecure";
      return;
    }
    const closings = this.#closings;
    const isWanted = (): boolean => closings === this.#closings;
    this.#isOpening = true;
    const outcome = await driver
      .open(this.settings.current.value.deviceId, (channels) => isWanted() && this.#hear(channels))
      .catch(troubleOf);
    if (!isWanted()) return typeof outcome === "string" ? undefined : outcome.close();
    this.#isOpening = false;
    this.#open = typeof outcome === "string" ? undefined : outcome;
    this.trouble.value = typeof outcome === "string" ? outcome : undefined;
    await this.#listDevices();
  }

  close(): void {
    clearInterval(this.#timer);
    this.#closeDevice();
  }

  #closeDevice(): void {
    this.#closings++;
    this.#open?.close();
    this.#open = undefined;
    this.monitor = new SignalMonitor();
  }

  #hear(channels: ChannelReport[]): void {
    this.monitor.hear(channels, performance.now());
    const { channel, delayMs } = this.settings.current.value;
    const reading = channels.at(channel)?.reading;
    this.#onReading(reading && { ...reading, atMs: reading.atMs - delayMs });
  }

  #check(): void {
    this.#onReading();
    if (this.#isOpening) return;
    // A refusal is not tried again unasked, which would prompt the user without end.
    const mayReturn = this.trouble.value === "noDevice" || this.trouble.value === "unreadable";
    if (this.#open?.isConnected()) void this.#listDevices();
    else if (this.#open || mayReturn) void this.reopen();
  }

  async #listDevices(): Promise<void> {
    this.devices.value = await DRIVERS[this.input].listDevices().catch(() => []);
  }
}
