const LINES_PER_PICTURE = 50;
const LEAST_LINE_PX = 12;

/**
 * The picture with the maps' attribution in its bottom right corner, drawn on `copy`. With none, it is the picture
 * itself. Call it in the task that rendered the picture, before the browser clears that.
 */
export function credited(
  picture: HTMLCanvasElement,
  attribution: string,
  copy = document.createElement("canvas"),
): HTMLCanvasElement {
  const { width, height } = picture;
  const pen = attribution && Object.assign(copy, { width, height }).getContext("2d", { alpha: false });
  if (!pen) return picture;
  pen.drawImage(picture, 0, 0);
  const linePx = Math.max(LEAST_LINE_PX, Math.round(height / LINES_PER_PICTURE));
  pen.font = `${0.8 * linePx}px system-ui, sans-serif`;
  const boxPx = Math.min(width, pen.measureText(attribution).width + linePx);
  pen.fillStyle = "#05070fcc";
  pen.fillRect(width - boxPx, height - linePx, boxPx, linePx);
  pen.fillStyle = "#c5cddd";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(attribution, width - boxPx / 2, height - linePx / 2, boxPx - linePx);
  return copy;
}
