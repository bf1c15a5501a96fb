import { Color, SRGBColorSpace, type Texture } from "three";
import type { TextureSampler } from "./airframe.ts";

const SIDE_PX = 256;

/** Reads textures through a canvas, each once. One that a canvas cannot draw leaves colours as they are. */
export function canvasSampler(): TextureSampler {
  const pixelsOf = new Map<Texture, Uint8ClampedArray | undefined>();
  const texel = new Color();
  return (texture, uv, color) => {
    if (!pixelsOf.has(texture)) pixelsOf.set(texture, read(texture));
    const pixels = pixelsOf.get(texture);
    if (!pixels) return;
    const [column, row] = texture.transformUv(uv).toArray().map(pixelAt);
    const at = (row * SIDE_PX + column) * 4;
    color.multiply(texel.setRGB(pixels[at] / 255, pixels[at + 1] / 255, pixels[at + 2] / 255, SRGBColorSpace));
  };
}

function pixelAt(share: number): number {
  return Math.min(SIDE_PX - 1, Math.floor(share * SIDE_PX));
}

function read(texture: Texture): Uint8ClampedArray | undefined {
  const { image } = texture;
  if (!(image instanceof ImageBitmap || image instanceof HTMLImageElement)) return undefined;
  texture.updateMatrix();
  const context = new OffscreenCanvas(SIDE_PX, SIDE_PX).getContext("2d", { willReadFrequently: true });
  context?.drawImage(image, 0, 0, SIDE_PX, SIDE_PX);
  return context?.getImageData(0, 0, SIDE_PX, SIDE_PX).data;
}
