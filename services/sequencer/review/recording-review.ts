import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import type { AircraftFlights, DroneSeries, SeriesQuery, Unusual } from "#contract/api/review-schemas.ts";
import { reviewMessages } from "#contract/messages/review.ts";
import { reasonMessage } from "#contract/unchecked/reasons.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { Mutex } from "#core/time/mutex.ts";
import { seriesOfSteps } from "#engines/review/drone-series.ts";
import { aircraftFlightsOf, flightsOf } from "#engines/review/flight-summary.ts";
import { notJudged } from "#engines/review/not-judged.ts";
import { rankUnusual } from "#engines/review/rank-unusual.ts";
import { toDigits } from "#engines/review/steps.ts";
import { fillFromLog } from "#formats/recording/attached-logs/fill-from-log.ts";
import { CUT_SHORT, UnreadableRecording, unreadable } from "#formats/recording/format.ts";
import { startedAtMsOf } from "#formats/recording/migration.ts";
import { FlightFile } from "#formats/recording/review/flight-file.ts";
import { isAboutPlan } from "#formats/recording/setup/plan-marks.ts";
import { IndexBuilder, type OwnLimits, readBasis, SETUP_NAMES, type Summary } from "./index-builder.ts";
import { DamagedIndex, IndexFile } from "./index-file.ts";
import { lastKnownOf } from "./last-known.ts";

/** Raise it with any change to what the index holds, or to how that is judged. */
const INDEX_VERSION = 4;
/** While a flight is recorded, a change of its plan is applied backwards only if that is quick, and not again and again. */
const REINDEXING = { mostDroneSeconds: 1e6, mostUnasked: 3 };
/** A step may hold a sample that is this much older than its end. */
const LATE_S = 5;

export interface ReviewOrder {
  path: string;
  indexPath: string;
  isRecording: boolean;
  /** Increases whenever the file is replaced. */
  edition: number;
  limits: OwnLimits;
}

interface Current extends Summary {
  file: FlightFile;
  index: IndexFile;
}

/** Answers for one recording from its index, which it first brings up to date. A finished recording is never kept open. */
export class RecordingReview {
  onProgress: (share: number) => void = () => {};
  readonly #mutex = new Mutex();
  #following: { file: FlightFile; terms: string; builder?: IndexBuilder | undefined; restarts: number } | undefined;
  #finished: { key: string; index: IndexFile; summary: Summary } | undefined;

  update(order: ReviewOrder): Promise<void> {
    return this.#using(order, false, () => {});
  }

  series(order: ReviewOrder, id: number, span: SeriesQuery): Promise<DroneSeries> {
    return this.#using(order, true, async (current) => {
      const { facts, file, index, anchorMovesS } = current;
      const row = facts.drones.findIndex((drone) => drone.id === id);
      if (row < 0) throw new RequestFailure(404, reviewMessages.reviewHasNoSuchDrone({ id }));
      const drone = facts.drones[row];
      const { name = null, nearest: pass } = drone;
      const steps = index.read(row, span.fromS ?? 0, (span.toS ?? Infinity) + LATE_S);
      const nearest = pass && {
        ...{ id: pass.otherId, name: facts.drones.find((other) => other.id === pass.otherId)?.name ?? null },
        ...{ timeS: toDigits(pass.timeS, 2), distanceM: toDigits(pass.distanceM, 2) },
      };
      const points = seriesOfSteps(steps, drone, span);
      const moved = anchorMovesS
        .slice(0, 1)
        .map((fromS) => reviewMessages.reviewAnchorMoved({ fromS: toDigits(fromS, 1) }));
      return {
        ...{ id, name, untilS: toDigits(facts.untilS, 3), isRecording: order.isRecording, anchorMovesS },
        ...points,
        fromLog: order.isRecording ? null : await fillFromLog(order.path, id, points, span),
        ...{ nearest: nearest ?? null, lastKnown: await lastKnownOf(file, drone) },
        flights: flightsOf(drone, startedAtMsOf(file.index)),
        notes: [...notJudged(facts, drone), ...notesOf(current, order), ...moved],
      };
    });
  }

  unusual(order: ReviewOrder, limit: number): Promise<Unusual> {
    return this.#using(order, true, (current) => {
      const notes = [...notJudged(current.facts), ...notesOf(current, order)];
      return { ...rankUnusual(current.facts, notes, limit), isRecording: order.isRecording };
    });
  }

  flights(order: ReviewOrder): Promise<AircraftFlights[]> {
    return this.#using(order, true, ({ facts, file }) => aircraftFlightsOf(facts, startedAtMsOf(file.index)));
  }

  #using<Result>(
    order: ReviewOrder,
    isAsked: boolean,
    use: (current: Current) => Result | Promise<Result>,
  ): Promise<Result> {
    const attempt = async (trustsIndex: boolean): Promise<Result> => {
      const terms = JSON.stringify([order.edition, order.limits]);
      if (!trustsIndex || this.#following?.terms !== terms) await this.#close();
      await this.#following?.file.refresh();
      this.#following ??= { file: await FlightFile.open(order.path), terms, restarts: 0 };
      const { file } = this.#following;
      if (!order.isRecording || !file.index.unfinished)
        return use({ file, ...(await this.#finish(order, trustsIndex)) });
      const builder = await this.#advance(order, isAsked ? "asked" : "unasked");
      return use({ file, index: builder.index, ...builder.summary() });
    };
    return this.#mutex.run(async () => {
      try {
        return await attempt(true).catch((error) =>
          error instanceof DamagedIndex ? attempt(false) : Promise.reject(error),
        );
      } catch (error) {
        if (error instanceof RequestFailure) throw error;
        await this.#close();
        throw error instanceof UnreadableRecording ? unreadable(order.path, error) : error;
      } finally {
        if (!order.isRecording || !this.#following?.file.index.unfinished) await this.#close();
      }
    });
  }

  async #finish(order: ReviewOrder, trustsIndex: boolean): Promise<Summary & { index: IndexFile }> {
    const { file, builder: begun } = this.#following ?? unreachable();
    const key = await keyOf(file, order.limits);
    // A damaged recording may have been mended, which would not show in its key.
    const keyIfDamaged = `${key} ${(await stat(order.path)).mtimeMs}`;
    const mayReuse = trustsIndex && !begun;
    if (!mayReuse || ![key, keyIfDamaged].includes(this.#finished?.key ?? "")) this.#finished = undefined;
    for (const wanted of mayReuse ? [key, keyIfDamaged] : []) {
      const stored = this.#finished ? undefined : IndexFile.open<Summary>(order.indexPath, wanted);
      if (stored) this.#finished = { key: wanted, index: stored.file, summary: stored.summary };
    }
    if (!this.#finished) {
      const builder = await this.#advance(order, "finished");
      const summary = builder.finish();
      const isDamaged = summary.facts.damage.length > 0 || summary.facts.lacksEvents || builder.basis.isDamaged;
      this.#finished = { key: isDamaged ? keyIfDamaged : key, index: builder.index, summary };
      builder.index.finish(this.#finished.key, summary);
    }
    return { index: this.#finished.index, ...this.#finished.summary };
  }

  async #advance(
    { path, indexPath, limits }: ReviewOrder,
    cause: "unasked" | "asked" | "finished",
  ): Promise<IndexBuilder> {
    const following = this.#following ?? unreachable();
    const { file, builder } = following;
    const basis = await readBasis(path, file, limits, builder?.basis);
    builder?.rebase(basis);
    if (builder?.isOutdated) {
      const isQuick = builder.droneSeconds <= REINDEXING.mostDroneSeconds;
      const isDue = isQuick && (cause === "asked" || following.restarts++ < REINDEXING.mostUnasked);
      if (isDue || cause === "finished" || basis.stepS !== builder.index.stepS) following.builder = undefined;
    }
    following.builder ??= new IndexBuilder(indexPath, file, basis);
    await following.builder.advance(this.onProgress);
    return following.builder;
  }

  async #close(): Promise<void> {
    const file = this.#following?.file;
    this.#following = undefined;
    await file?.close();
  }
}

/** Of the file's omissions, those that bear on the review. One that is still being recorded is not cut short. */
function notesOf({ notes, file }: Current, { isRecording }: ReviewOrder): CodedMessage[] {
  const { omissions } = file.index.contents;
  const bearing = omissions.filter((one) => isAboutPlan(one) || (one.code === CUT_SHORT.code && !isRecording));
  return [...notes, ...bearing.map(reasonMessage)];
}

/** Changes with the frames and the setup, but not with the recording's name or cues. */
async function keyOf(file: FlightFile, limits: OwnLimits): Promise<string> {
  const { chunks, attachments, contents } = file.index;
  const hash = createHash("sha256").update(JSON.stringify([INDEX_VERSION, limits, contents.createdAtMs]));
  for (const { chunkStartOffset, chunkLength, messageEndTime } of chunks)
    hash.update(`${chunkStartOffset} ${chunkLength} ${messageEndTime} `);
  const setup = attachments.filter(({ name }) => SETUP_NAMES.includes(name));
  for (const { offset, length } of setup) hash.update(await file.read(Number(offset), Number(length)));
  return hash.digest("hex");
}

function unreachable(): never {
  throw new Error("The recording is not open.");
}
