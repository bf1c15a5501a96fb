import { PositionKind } from "../../../proto/index.ts";
import type { GeoPoint } from "../../geo/stage-projection.ts";
import { isFix, positionAt, type Reports } from "./log-reports.ts";

export interface LogOrigin extends GeoPoint {
  /** Whether the altitude is that of the take-off point, and not that of the fix. */
  isOnGround: boolean;
}

/** What must be known of a whole log before its first frame can be written. */
export class LogSurvey {
  readonly #heard = new Set<number>();
  readonly #placed = new Set<number>();
  readonly #lit = new Set<number>();
  /** In the order in which they came. */
  readonly #firstFixes = new Map<number, LogOrigin>();

  /** The vehicles that give a position, ascending. */
  get ids(): number[] {
    return [...this.#placed].sort((a, b) => a - b);
  }

  get origin(): LogOrigin | undefined {
    return this.#firstFixes.values().next().value;
  }

  get counts(): { unplaced: number; unlit: number } {
    return {
      unplaced: this.#heard.size - this.#placed.size,
      unlit: this.ids.filter((id) => !this.#lit.has(id)).length,
    };
  }

  hear(reports: Reports): void {
    for (const id of reports.heardIds) this.#heard.add(id);
    for (const id of reports.colorIds) this.#lit.add(id);
    reports.positionIds.forEach((id, row) => {
      const position = positionAt(reports, row);
      if (reports.positionKinds[row] === PositionKind.LOCAL) this.#placed.add(id);
      else if (isFix(position)) this.#hearFix(id, position);
    });
    for (const id of reports.retractedIds) {
      for (const known of [this.#heard, this.#placed, this.#firstFixes]) known.delete(id);
    }
  }

  #hearFix(id: number, [latitude, longitude, altitudeM, aboveHomeM]: Float64Array): void {
    this.#placed.add(id);
    const first = this.#firstFixes.get(id) ?? { latitude, longitude, altitudeM, isOnGround: false };
    // GPS_RAW_INT often comes first, and does not say how high the vehicle is.
    const canLower = !first.isOnGround && !Number.isNaN(aboveHomeM);
    this.#firstFixes.set(id, canLower ? { ...first, altitudeM: altitudeM - aboveHomeM, isOnGround: true } : first);
  }
}
