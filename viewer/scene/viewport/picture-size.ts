/** In the pixels of a file. */
export interface PictureSize {
  widthPx: number;
  heightPx: number;
}

/** In CSS pixels, with the number of canvas pixels in each. */
export interface ViewSize {
  width: number;
  height: number;
  pixelRatio: number;
}

/**
 * An image taller than the viewport shows the same view at a higher pixel ratio. The ratio is at least 1, or drones
 * would shrink below a pixel.
 */
export function viewSizeFor({ widthPx, heightPx }: PictureSize, viewHeight: number): ViewSize {
  const pixelRatio = Math.max(1, heightPx / viewHeight);
  return { width: widthPx / pixelRatio, height: heightPx / pixelRatio, pixelRatio };
}

/** False if the context is lost, or if it quietly made a smaller buffer than was asked for. */
export function canDraw(context: WebGLRenderingContext | WebGL2RenderingContext, size: PictureSize): boolean {
  const isWhole = context.drawingBufferWidth === size.widthPx && context.drawingBufferHeight === size.heightPx;
  return isWhole && !context.isContextLost();
}
