import type { TelemetryName } from "#contract/telemetry/fields.ts";
import { SampleLog } from "#contract/telemetry/sample-log.ts";
import type { WireSamples } from "#contract/telemetry/samples.ts";
import type { AircraftText } from "#proto";

/** Each change of an aircraft's states and each text, since they were last taken: what a snapshot may miss. */
export class ChangeLog {
  #samples: SampleLog | undefined;
  #texts: AircraftText[] = [];

  get isEmpty(): boolean {
    return !this.#samples && this.#texts.length === 0;
  }

  add(name: TelemetryName, id: number, value: number): void {
    this.#samples ??= new SampleLog();
    this.#samples.add(name, id, value);
  }

  addText(text: AircraftText): void {
    this.#texts.push(text);
  }

  take(): WireSamples & { texts: AircraftText[] } {
    const taken = { ...(this.#samples ?? new SampleLog()).toWire(), texts: this.#texts };
    this.#samples = undefined;
    this.#texts = [];
    return taken;
  }
}
