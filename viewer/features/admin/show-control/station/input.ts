import type { TimecodeReading } from "#formats/timecode/reading.ts";

/** Why an input is not open. */
export type InputTrouble = "insecure" | "unsupported" | "asking" | "refused" | "noDevice" | "unreadable";

export interface Device {
  id: string;
  name: string;
}

/** What one channel has carried since the last report. MIDI has one channel, and no level. */
export interface ChannelReport {
  /** Of a full scale of 1. */
  peak?: number;
  /** Timed on the page's `performance.now()`. */
  reading: TimecodeReading | undefined;
}

export interface OpenInput {
  /** False once the device has been unplugged. */
  isConnected(): boolean;
  close(): void;
}

/** A kind of input. Both functions reject with the browser's own exceptions. */
export interface InputDriver {
  isSupported(): boolean;
  listDevices(): Promise<Device[]>;
  /** Without an id, it opens the first device. */
  open(deviceId: string | undefined, onReport: (channels: ChannelReport[]) => void): Promise<OpenInput>;
}

export function troubleOf(error: unknown): InputTrouble {
  const { name } = Object(error);
  if (name === "NotAllowedError" || name === "SecurityError") return "refused";
  return name === "NotFoundError" || name === "OverconstrainedError" ? "noDevice" : "unreadable";
}
