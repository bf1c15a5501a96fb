import { isDeepStrictEqual } from "node:util";
import type { Limits } from "#contract/limits/safety-limits.ts";
import type { StoredOmission } from "#contract/unchecked/omissions.ts";
import type { GeoPoint } from "#core/geo/stage-projection.ts";
import { placeFences } from "#model/fences/georeference.ts";
import { type Attachment, AttachmentReader, jsonAttachment } from "../attachments.ts";
import { durationSOf, type RecordingIndex, SITE_NAME } from "../format.ts";
import { withFile } from "../recording-file.ts";
import { type FlownPlan, flownPlanOf, isAboutPlan, MARKS_NAME, type PlanMark, planMarks } from "./plan-marks.ts";
import { type Periods, periodsWith } from "./read-setup.ts";
import { type SiteChange, type StoredTerrain, siteChanges, siteOmissions } from "./site-changes.ts";

/** Frames are at least this far apart, so a change this long after one does not apply to it. */
const TICK_S = 1e-6;
/** Limits that are first heard this soon were in force from the start: safety repeats them once a second. */
const FIRST_HEARD_S = 2;
/** The frame in which a new anchor makes the drones jump can arrive this long before the anchor. */
const ANCHOR_LAG_S = 0.25;
/** The frames before a crash are compared with the plan up to the last, and nothing is during the gap. */
const AFTER_LAST_FRAME_S = 0.01;
const SITE_OMISSIONS = ["limitsUnknown", "terrainUnknown", "terrainChanged"];

export interface SetupSummary extends Periods {
  flown: FlownPlan | undefined;
}

/** Collects the setup of a recording in progress. The writer stores what is new with each chunk. */
export class SetupLog {
  readonly #changes: SiteChange[];
  readonly #marks: PlanMark[];
  #taken: { changes: number; marks: number };
  /** Of the latest frame. */
  #timeS: number | undefined;
  #cutS = Number.NEGATIVE_INFINITY;

  /** Resumes from an interrupted file. */
  static resume(path: string, index: RecordingIndex): Promise<SetupLog> {
    return withFile(path, async (file) => {
      const attachments = new AttachmentReader(file, index.attachments);
      const changes = await attachments.joined(SITE_NAME, siteChanges);
      const log = new SetupLog(changes, await attachments.joined(MARKS_NAME, planMarks));
      if (index.chunks.length === 0) return log;
      log.onFrame(durationSOf(index), false);
      const recordingS = durationSOf(index) + AFTER_LAST_FRAME_S;
      if (log.#marks.length > 0) log.addMark({ recordingS, planS: null, rate: 0, plan: null });
      return log;
    });
  }

  constructor(changes: SiteChange[] = [], marks: PlanMark[] = []) {
    this.#changes = changes;
    this.#marks = marks;
    this.#taken = { changes: changes.length, marks: marks.length };
  }

  onFrame(timeS: number, isCut: boolean): void {
    this.#timeS = timeS;
    if (isCut) this.#cutS = timeS;
  }

  setAnchor(anchor: GeoPoint | null): void {
    const last = this.#last("anchor");
    if (isDeepStrictEqual(last?.anchor, anchor)) return;
    // Date the change from a recent cut, unless that cut belongs to the previous change of anchor.
    const isItsCut = last && this.#nextS - this.#cutS <= ANCHOR_LAG_S && this.#cutS - last.fromS > ANCHOR_LAG_S;
    const fromS = isItsCut ? this.#cutS : this.#nextS;
    this.#changes.push({ fromS: last ? fromS : 0, anchor });
  }

  /** Null if they are no longer known. */
  setLimits(limits: Limits | null): void {
    const last = this.#last("limits");
    const anchor = this.#last("anchor")?.anchor ?? undefined;
    // Fences that have only followed the anchor are no change.
    const placed = (given: Limits | null = null): Limits | null =>
      given && { ...given, fences: placeFences(given.fences, anchor) };
    if (isDeepStrictEqual(placed(last?.limits), placed(limits))) return;
    this.#changes.push({ fromS: !last && this.#nextS <= FIRST_HEARD_S ? 0 : this.#nextS, limits });
  }

  setTerrain(terrain: StoredTerrain | null): void {
    const last = this.#last("terrain");
    if (!isDeepStrictEqual(last?.terrain, terrain)) this.#changes.push({ fromS: last ? this.#nextS : 0, terrain });
  }

  addMark(mark: PlanMark): void {
    this.#marks.push(mark);
  }

  /** What has been added since the last call. */
  takeAttachments(): Attachment[] {
    const [changes, marks] = [this.#changes.slice(this.#taken.changes), this.#marks.slice(this.#taken.marks)];
    this.#taken = { changes: this.#changes.length, marks: this.#marks.length };
    return [
      ...(changes.length > 0 ? [jsonAttachment(SITE_NAME, changes)] : []),
      ...(marks.length > 0 ? [jsonAttachment(MARKS_NAME, marks)] : []),
    ];
  }

  /** A recording's omissions, with those of its setup brought up to date. */
  revise(omissions: StoredOmission[]): StoredOmission[] {
    const durationS = this.#timeS ?? 0;
    return [
      ...omissions.filter((omission) => !isAboutPlan(omission) && !SITE_OMISSIONS.includes(omission.code)),
      ...siteOmissions(this.#changes, durationS),
      ...flownPlanOf(this.#marks, durationS).omissions,
    ];
  }

  summary(): SetupSummary {
    const { flown } = flownPlanOf(this.#marks, this.#timeS ?? 0);
    return { ...periodsWith(this.#changes, flown, this.#timeS ?? 0), flown };
  }

  get #nextS(): number {
    return this.#timeS === undefined ? 0 : this.#timeS + TICK_S / 2;
  }

  #last(part: Exclude<keyof SiteChange, "fromS">): SiteChange | undefined {
    return this.#changes.findLast((change) => change[part] !== undefined);
  }
}
