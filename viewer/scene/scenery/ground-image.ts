import { SRGBColorSpace, Texture } from "three";
import { AssetError } from "./asset-error.ts";

/** With mipmaps, that is 360 MB of GPU memory. On a GPU with a lower limit, three.js shrinks it further. */
const LONGEST_SIDE_PX = 8192;

/** Decoded and shrunk off the main thread. Its top row is at v = 0. */
export async function loadGroundImage(url: string): Promise<Texture<ImageBitmap>> {
  const response = await fetch(url);
  if (response.status === 404) throw new AssetError("missing");
  if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
  const file = await response.blob();
  let bitmap = await createImageBitmap(file, { premultiplyAlpha: "none" });
  const shrink = LONGEST_SIDE_PX / Math.max(bitmap.width, bitmap.height);
  if (shrink < 1) {
    const [resizeWidth, resizeHeight] = [bitmap.width, bitmap.height].map((px) => Math.max(1, Math.round(px * shrink)));
    bitmap.close();
    // From the file again: a bitmap would be resized on the main thread.
    bitmap = await createImageBitmap(file, {
      premultiplyAlpha: "none",
      resizeWidth,
      resizeHeight,
      resizeQuality: "medium",
    });
  }
  const texture = new Texture(bitmap);
  return Object.assign(texture, { colorSpace: SRGBColorSpace, flipY: false, anisotropy: 4, needsUpdate: true });
}
