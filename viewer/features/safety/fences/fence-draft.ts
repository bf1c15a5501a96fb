import { computed, signal } from "@preact/signals";
import type { Fence } from "#client/index.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { placeFences } from "#model/fences/georeference.ts";
import { withHeightsAbove } from "#model/fences/sea-heights.ts";
import { perSession } from "#session/session.ts";
import { numberFromText } from "#ui/language/quantities.ts";
import { isSame } from "../is-same.ts";
import { type Corner, crossesItself, enclosesNothing, readCorners, textOfCorners } from "./corners.ts";
import { strings } from "./strings.ts";

/** A fence that is being drawn or changed. Nothing of it is saved before it is finished. */
export class FenceDraft {
  readonly owner: string;
  /** The fence that it began as; for a new one, a fence without corners. */
  readonly original: Fence;
  readonly name = signal("");
  readonly kind = signal<Fence["kind"]>("keepIn");
  readonly floorText = signal("");
  readonly ceilingText = signal("");
  readonly cornersText = signal("");
  readonly #outline = computed(() => readCorners(this.cornersText.value));
  readonly #earlierTexts = signal<string[]>([]);
  readonly canUndo = computed(() => this.#earlierTexts.value.length > 0);
  /** The original's corners as text, in the same stage frame as `cornersText`. */
  readonly #originalText = signal("");
  /** The draft as a fence; an invalid height is NaN. `notUnderstood` is dropped, since the user has now reviewed it. */
  readonly fence = computed((): Fence => {
    const { notUnderstood: _reviewed, pointsGeo, ...kept } = this.original;
    const isUnmoved = pointsGeo && this.cornersText.value === this.#originalText.value;
    return {
      ...kept,
      name: this.name.value.trim(),
      kind: this.kind.value,
      pointsCm: this.#outline.value.cornersCm,
      ...(isUnmoved && { pointsGeo }),
      floorM: heightFromText(this.floorText.value),
      ceilingM: heightFromText(this.ceilingText.value),
    };
  });
  #lastGesture: unknown;
  #anchor: GeoPoint | undefined;

  constructor(owner: string, original: Fence) {
    this.owner = owner;
    this.original = original;
    this.name.value = original.name;
    this.kind.value = original.kind;
    this.floorText.value = `${original.floorM ?? ""}`;
    this.ceilingText.value = `${original.ceilingM ?? ""}`;
    this.cornersText.value = this.#originalText.value = textOfCorners(original.pointsCm);
  }

  /** Keeps the corners at their place on Earth when the anchor moves, unless the fence is in stage coordinates. */
  follow(anchor: GeoPoint): void {
    const from = this.#anchor;
    this.#anchor = anchor;
    const { pointsCm, pointsGeo } = this.original;
    if (!from || (pointsCm.length > 0 && !pointsGeo)) return;
    if (from.latitude === anchor.latitude && from.longitude === anchor.longitude) return;
    const [before, after] = [new StageProjection(from), new StageProjection(anchor)];
    const moved = (text: string): string =>
      text.replace(/.+/g, (line) => {
        const cornersCm = readCorners(line).cornersCm.map(({ x, y }) => ({
          x: after.northM(before.latitude(x / 100)) * 100,
          y: after.eastM(before.longitude(y / 100)) * 100,
        }));
        return textOfCorners(cornersCm) || line;
      });
    const isUnmoved = this.cornersText.value === this.#originalText.value;
    // Projected again from the original, since rounding twice could make an untouched outline look edited.
    this.#originalText.value = textOfCorners(placeFences([this.original], anchor)[0].pointsCm);
    this.cornersText.value = isUnmoved ? this.#originalText.value : moved(this.cornersText.value);
    this.#earlierTexts.value = this.#earlierTexts.value.map(moved);
  }

  /** Changes in a row with the same `gesture` are undone as one. */
  write(text: string, gesture: unknown = Symbol()): void {
    if (gesture !== this.#lastGesture) this.#earlierTexts.value = [...this.#earlierTexts.value, this.cornersText.value];
    this.#lastGesture = gesture;
    this.cornersText.value = text;
  }

  addCorner(cornerCm: Corner): void {
    this.write(`${this.cornersText.value.trimEnd()}\n${textOfCorners([cornerCm])}`.trimStart());
  }

  moveCorner(index: number, cornerCm: Corner, gesture: unknown): void {
    const lines = this.cornersText.value.split("\n");
    this.write(lines.with(this.#outline.value.lines[index], textOfCorners([cornerCm])).join("\n"), gesture);
  }

  undo(): void {
    this.cornersText.value = this.#earlierTexts.value.at(-1) ?? this.cornersText.value;
    this.#earlierTexts.value = this.#earlierTexts.value.slice(0, -1);
    this.#lastGesture = undefined;
  }

  /** Why it cannot be finished, if it cannot. */
  fault(): string | undefined {
    const { faults } = strings();
    const { badLine } = this.#outline.value;
    const { pointsCm, floorM, ceilingM } = this.fence.value;
    if (badLine !== undefined) return faults.line(badLine + 1);
    if (enclosesNothing(pointsCm)) return faults.few();
    if (crossesItself(pointsCm)) return faults.crossing();
    if (Number.isNaN(floorM) || Number.isNaN(ceilingM)) return faults.height();
    return floorM !== null && ceilingM !== null && floorM >= ceilingM ? faults.order() : undefined;
  }

  /** Replaces the original in the list. If someone has changed or deleted that meanwhile, it is appended instead. */
  placeAmong(fences: Fence[]): Fence[] {
    const at = fences.findIndex((fence) => isSameFence(fence, this.original));
    return at < 0 ? [...fences, this.fence.value] : fences.with(at, this.fence.value);
  }
}

function heightFromText(text: string): number | null {
  return text.trim() ? numberFromText(text) : null;
}

export const fenceDraftOf = perSession(() => signal<FenceDraft | undefined>());

/** The fence that is being drawn, while its form is on the screen. */
export const shownDraftOf = perSession((session) =>
  computed(() => (session.layout.shows("fences") ? fenceDraftOf(session).value : undefined)),
);

/** Georeferenced fences are compared by their coordinates on Earth, so moving the anchor changes nothing. */
export function isSameFence(a: Fence, b: Fence | undefined): boolean {
  if (!a.pointsGeo || !b) return isSame(a, b);
  return isSame(withHeightsAbove({ ...a, pointsCm: b.pointsCm }, 0), withHeightsAbove(b, 0));
}
