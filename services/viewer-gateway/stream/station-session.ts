import { createHash, randomUUID } from "node:crypto";
import { create } from "@bufbuild/protobuf";
import { followedPartsOf, readView } from "#contract/api/view-schemas.ts";
import { LISTED_ID, MAX_FOLLOW_CHAIN, type StationLabel, tidyStationName } from "#contract/stream/station-label.ts";
import { toStruct } from "#contract/wire/codec.ts";
import {
  type StationCamera,
  type StationInfo,
  StationInfoSchema,
  type StationMessage,
  type StationReport,
  StationReportSchema,
} from "#proto";
import { type Body, encodeMessage } from "./messages.ts";
import type { Station } from "./station.ts";

/** A station acknowledges several times a second. After this long, the time since the last one counts as its lag. */
const ACKNOWLEDGEMENT_DUE_MS = 500;
const MAX_FPS = 1000;
const MAX_WAITING_PUSHES = 8;

/** Who has opened a stream. Only the label comes from the station itself. */
export interface StationIdentity {
  label: StationLabel | undefined;
  /** Its token; undefined without sign-in. */
  person: { id: string; name: string } | undefined;
  address: string;
}

/** One station's identity, its statistics, and the messages that are addressed to it alone. */
export class StationSession {
  /** A hash of its token's id and its own id, so that no other station can impersonate it. */
  readonly id: string;
  report: StationReport;
  /** It has sent a camera that has not been passed on. */
  hasNewCamera = false;
  readonly #station: Station;
  readonly #identity: StationIdentity;
  readonly #now: () => number;
  readonly #sinceMs: number;
  #acknowledged: { timeMs: number; lagMs: number } | undefined;
  #counted: { atMs: number; frames: number; rateHz: number };
  #camera: StationCamera | undefined;
  #isFollowed: boolean | undefined;
  #waiting: Body[] = [];

  constructor(station: Station, identity: StationIdentity, now: () => number) {
    const secret = `${identity.person?.id ?? ""} ${identity.label?.id ?? randomUUID()}`;
    this.id = createHash("sha256").update(secret).digest("hex").slice(0, 16);
    this.report = create(StationReportSchema, { name: identity.label?.name });
    this.#station = station;
    this.#identity = identity;
    this.#now = now;
    this.#sinceMs = now();
    this.#counted = { atMs: now(), frames: station.swarmFrames, rateHz: 0 };
  }

  /** Undefined for a client that never acknowledges. */
  get lagMs(): number | undefined {
    if (!this.#acknowledged) return undefined;
    const silentMs = this.#now() - this.#acknowledged.timeMs;
    return silentMs > ACKNOWLEDGEMENT_DUE_MS ? silentMs : this.#acknowledged.lagMs;
  }

  receive({ acknowledgedMs, report, camera }: StationMessage): void {
    const nowMs = this.#now();
    if (acknowledgedMs >= this.#sinceMs && acknowledgedMs <= nowMs) {
      this.#acknowledged = { timeMs: acknowledgedMs, lagMs: nowMs - acknowledgedMs };
    }
    if (report) {
      const { name, fps, isHidden, isKiosk, followsId, screen } = report;
      this.report = create(StationReportSchema, {
        name: tidyStationName(name) || this.report.name,
        fps: fps !== undefined && fps >= 0 && fps <= MAX_FPS ? fps : undefined,
        isHidden,
        isKiosk,
        screen,
        followsId: LISTED_ID.test(followsId) && followsId !== this.id ? followsId : "",
      });
    }
    if (camera && this.#isFollowed) {
      this.#camera = camera;
      this.hasNewCamera = true;
    }
  }

  /** Its latest camera, if that is a valid one, under the id and name by which it is listed. */
  takeCamera(): Pick<StationCamera, "view" | "viaIds" | "stationId" | "name"> | undefined {
    this.hasNewCamera = false;
    if (!this.#camera) return undefined;
    const { viaIds } = this.#camera;
    const view = readView(this.#camera.view);
    if (!view || viaIds.length > MAX_FOLLOW_CHAIN || !viaIds.every((id) => LISTED_ID.test(id))) return undefined;
    return { view: toStruct(followedPartsOf(view)), viaIds, stationId: this.id, name: this.report.name };
  }

  setFollowed(isFollowed: boolean): void {
    if (isFollowed === this.#isFollowed) return;
    this.#isFollowed = isFollowed;
    if (!isFollowed) this.#camera = undefined;
    this.send({ case: "standing", value: { id: this.id, isFollowed } });
  }

  /** While the station cannot take it, a message replaces the last of its kind; only a few pushes queue. */
  send(body: Body): void {
    const sameKind = this.#waiting.filter((waiting) => waiting.case === body.case);
    if (sameKind.length >= (body.case === "push" ? MAX_WAITING_PUSHES : 1)) {
      this.#waiting = this.#waiting.filter((waiting) => waiting !== sameKind[0]);
    }
    this.#waiting.push(body);
    this.flush();
  }

  flush(): void {
    if (this.#station.isBehind || this.#station.isCongested) return;
    for (const body of this.#waiting.splice(0)) this.#station.send(encodeMessage({ timeMs: this.#now(), body }));
  }

  /** Closes the interval over which the data rate is taken. */
  countFrames(): void {
    const [atMs, frames] = [this.#now(), this.#station.swarmFrames];
    const rateHz = (1000 * (frames - this.#counted.frames)) / Math.max(1, atMs - this.#counted.atMs);
    if (atMs - this.#counted.atMs >= ACKNOWLEDGEMENT_DUE_MS) this.#counted = { atMs, frames, rateHz };
  }

  describe(gateway: string): StationInfo {
    return create(StationInfoSchema, {
      id: this.id,
      report: this.report,
      person: this.#identity.person?.name,
      address: this.#identity.address,
      gateway,
      dataRateHz: this.#counted.rateHz,
      lagMs: this.lagMs,
      connectedForMs: this.#now() - this.#sinceMs,
    });
  }
}
