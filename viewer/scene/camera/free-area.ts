/**
 * The part of the picture that nothing lies over, as shares of its width and height. It is always in the middle, so
 * what is framed in it is also centred in a saved picture.
 */
export interface FreeArea {
  across: number;
  up: number;
}

type Rect = Pick<DOMRectReadOnly, "left" | "top" | "right" | "bottom">;

export const WHOLE_PICTURE: Readonly<FreeArea> = { across: 1, up: 1 };
/** What would leave less than this, such as a card in the middle, cannot be avoided. */
const LEAST_SHARE = 0.3;

/** The largest area in the middle of a stage that none of the covers reaches into. */
export function freeAreaOf(stage: Rect, covers: Rect[]): FreeArea {
  const clearances = covers
    .map((cover) => ({
      across: shareBefore(cover.left, cover.right, stage.left, stage.right),
      up: shareBefore(cover.top, cover.bottom, stage.top, stage.bottom),
    }))
    .filter(({ across, up }) => Math.max(across, up) >= LEAST_SHARE);
  let largest = { across: LEAST_SHARE, up: LEAST_SHARE };
  for (const { across } of [WHOLE_PICTURE, ...clearances]) {
    const up = Math.min(1, ...clearances.filter((other) => other.across < across).map((other) => other.up));
    if (Math.min(across, up) >= LEAST_SHARE && across * up > largest.across * largest.up) largest = { across, up };
  }
  return largest;
}

/** How far it is from the stage's middle to a cover, along one axis, as a share of the way to the edge. */
function shareBefore(coverFrom: number, coverTo: number, stageFrom: number, stageTo: number): number {
  const middle = (stageFrom + stageTo) / 2;
  return Math.min(1, Math.max(coverFrom - middle, middle - coverTo, 0) / (stageTo - middle));
}
