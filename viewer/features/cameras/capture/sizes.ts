import type { PictureSize } from "#scene/viewport/picture-size.ts";

export const SIZES = {
  small: { widthPx: 640, heightPx: 360 },
  hd: { widthPx: 1280, heightPx: 720 },
  fullHd: { widthPx: 1920, heightPx: 1080 },
  ultraHd: { widthPx: 3840, heightPx: 2160 },
  upright: { widthPx: 1080, heightPx: 1920 },
  square: { widthPx: 1080, heightPx: 1080 },
};

export function formatSize({ widthPx, heightPx }: PictureSize): string {
  return `${widthPx} × ${heightPx}`;
}
