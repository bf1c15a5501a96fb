import { isDeepStrictEqual } from "node:util";
import { DEFAULT_LIMITS, type Limits } from "#contract/limits/safety-limits.ts";
import { reviewMessages } from "#contract/messages/review.ts";
import { isSystemError } from "#core/errors/caught.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { countUpTo } from "#core/time/count-up-to.ts";
import type { FlightFacts } from "#engines/review/drone-record.ts";
import { FlightDigest } from "#engines/review/flight-digest.ts";
import { stepSFor, toDigits } from "#engines/review/steps.ts";
import { BLOCK_NAMES } from "#formats/recording/blocks.ts";
import { durationSOf, SITE_NAME, timeSOf } from "#formats/recording/format.ts";
import type { FlightFile } from "#formats/recording/review/flight-file.ts";
import { FlightReader, type Moment } from "#formats/recording/review/flight-reader.ts";
import { eventBlocks } from "#formats/recording/review/read-events.ts";
import type { FlightSetup } from "#formats/recording/setup/flight-setup.ts";
import { MARKS_NAME } from "#formats/recording/setup/plan-marks.ts";
import { readFlightSetup } from "#formats/recording/setup/read-setup.ts";
import { correctionsOf } from "#model/shows/clock-marks.ts";
import { limitGarbage } from "#runtime/threads/garbage-limit.ts";
import { IndexFile } from "./index-file.ts";

/** Those that were set for the recording afterwards, and that the review goes by. */
export type OwnLimits = Partial<Pick<Limits, "minDistanceM" | "minNavAltitudeM">>;

export interface Summary {
  facts: FlightFacts;
  notes: CodedMessage[];
  anchorMovesS: number[];
}

/** A recording's setup, as far as it has been written. */
export interface Basis {
  setup: FlightSetup;
  durationS: number;
  stepS: number;
  attachments: number;
  isDamaged: boolean;
}

export const SETUP_NAMES = [SITE_NAME, MARKS_NAME];
const NO_SETUP = { periods: [{ fromS: 0, anchor: undefined, limits: undefined }], terrain: undefined, plan: undefined };

/** Reads the setup again only if it may have changed since `known`. */
export async function readBasis(path: string, file: FlightFile, own: OwnLimits, known?: Basis): Promise<Basis> {
  const { index } = file;
  const stepS = stepSFor(index.contents.ids.length);
  const attachments = index.attachments.filter(({ name }) => SETUP_NAMES.includes(name)).length;
  if (known?.attachments === attachments && index.unfinished) return { ...known, stepS };
  const read = await readFlightSetup(path, index, known?.setup.plan).catch(unlessSystemError);
  const { periods, ...rest } = read ?? NO_SETUP;
  const overridden = periods.map((period) => ({ ...period, limits: { ...(period.limits ?? DEFAULT_LIMITS), ...own } }));
  return {
    setup: { ...rest, periods: overridden },
    durationS: durationSOf(index),
    stepS,
    attachments,
    isDamaged: !read,
  };
}

/** Indexes a recording from its start, and goes on as it grows. */
export class IndexBuilder {
  readonly index: IndexFile;
  basis: Basis;
  /** The setup has changed for a time that was indexed already. */
  isOutdated = false;
  readonly #file: FlightFile;
  readonly #digest: FlightDigest;
  /** Unset after damage, until `#resumeAt`, the number of a chunk, has been read. */
  #reader: FlightReader | undefined;
  #resumeAt = 0;
  #frameS = 0;
  #eventBlocks = 0;

  constructor(indexPath: string, file: FlightFile, basis: Basis) {
    this.index = IndexFile.create(indexPath, basis.stepS);
    this.basis = basis;
    this.#file = file;
    this.#digest = new FlightDigest(basis.stepS, file.index.contents.hasSampleTimes, (step) => this.index.add(step));
    this.#digest.setSetup(basis.setup, basis.durationS);
  }

  /** What it would take to index this much again. */
  get droneSeconds(): number {
    return this.#file.index.contents.ids.length * this.#digest.timeS;
  }

  rebase(basis: Basis): void {
    const { timeS } = this.#digest;
    this.isOutdated ||= effectOf(basis, timeS) !== effectOf(this.basis, timeS);
    if (basis.setup !== this.basis.setup) this.#digest.setSetup(basis.setup, basis.durationS);
    this.basis = basis;
  }

  /** Up to the end of the file's index. */
  async advance(onProgress: (share: number) => void): Promise<void> {
    const { index } = this.#file;
    const [fromS, toS] = [this.#frameS, durationSOf(index)];
    const blocks = index.attachments.filter(({ name }) => name === BLOCK_NAMES.events);
    const addEvents = async (untilS: number): Promise<void> => {
      while (this.#eventBlocks < blocks.length && timeSOf(index, blocks[this.#eventBlocks].logTime) <= untilS) {
        const block = await eventBlocks(this.#file, this.#eventBlocks++)
          .next()
          .catch(unlessSystemError);
        this.#digest.addEvents(block?.value);
      }
    };
    for (let moment = await this.#next(); moment; moment = await this.#next()) {
      this.#frameS = moment.frameS;
      await addEvents(moment.frameS);
      this.#digest.add(moment);
      limitGarbage();
      onProgress((moment.frameS - fromS) / (toS - fromS) || 0);
    }
    await addEvents(Number.POSITIVE_INFINITY);
  }

  summary(): Summary {
    const notes = [
      ...(this.basis.isDamaged ? [reviewMessages.reviewSetupDamaged()] : []),
      ...(this.isOutdated ? [reviewMessages.reviewPlanRevised()] : []),
    ];
    const { periods } = this.basis.setup;
    const moves = periods.filter(
      ({ anchor }, at) =>
        at > 0 && anchor && periods[at - 1].anchor && !isDeepStrictEqual(anchor, periods[at - 1].anchor),
    );
    return { facts: this.#digest.facts(), notes, anchorMovesS: moves.map(({ fromS }) => toDigits(fromS, 3)) };
  }

  finish(): Summary {
    this.#digest.finish();
    return this.summary();
  }

  /** Skips to the next chunk wherever the file cannot be read. */
  async #next(): Promise<Moment | undefined> {
    const { index } = this.#file;
    const startSOf = (chunk: number): number =>
      chunk < index.chunks.length ? timeSOf(index, index.chunks[chunk].messageStartTime) : durationSOf(index);
    while (this.#reader || this.#resumeAt < index.chunks.length) {
      const isOnward = this.#reader !== undefined;
      const reader = this.#reader ?? new FlightReader(this.#file);
      try {
        const moment = await (isOnward ? reader.next() : reader.at(startSOf(this.#resumeAt)));
        this.#reader = reader;
        return moment;
      } catch (error) {
        unlessSystemError(error);
        const begun = countUpTo(index.chunks, this.#frameS, (chunk) => timeSOf(index, chunk.messageStartTime) - 1e-6);
        this.#resumeAt = isOnward ? begun : this.#resumeAt + 1;
        this.#reader = undefined;
        this.#digest.addDamage({ fromS: this.#frameS, toS: startSOf(this.#resumeAt) });
      }
    }
    return undefined;
  }
}

/** All of a setup that bears on the index up to a time. */
function effectOf({ setup: { periods, terrain, plan }, durationS, stepS }: Basis, untilS: number): string {
  const corrections = correctionsOf(plan?.marks ?? [], durationS);
  const marks = (plan?.marks ?? []).filter(({ recordingS }) => recordingS <= untilS);
  const limits = periods
    .filter(({ fromS }) => fromS <= untilS)
    .map(({ limits }) => `${limits?.minDistanceM} ${limits?.minNavAltitudeM}`);
  const compared = marks.length > 0 && [
    plan?.copy,
    plan?.maxDeviationM,
    marks.map((mark) => [mark, corrections.get(mark)]),
  ];
  return JSON.stringify([stepS, [...new Set(limits)], terrain !== undefined, compared]);
}

/** Damage is a fact about the recording, which the index keeps. A disk that fails is not. */
function unlessSystemError(error: unknown): undefined {
  if (isSystemError(error) || isSystemError(Object(error).cause)) throw error;
  return undefined;
}
