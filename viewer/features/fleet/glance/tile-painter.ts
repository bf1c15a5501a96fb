import { MARK_LOOKS } from "./mark-looks.ts";
import type { Badge, TileGrid } from "./tile-grid.ts";
import { type FleetTiles, TILE_MARKS } from "./tiles.ts";

const BADGE_BACKGROUND = "#05070f";
/** A red LED is no trouble, so a tile shows a light only as a stripe, or dimmed where it is too small for one. */
const LIGHT = { tile: "#262e40", stripeShare: 0.25, smallestStripedPx: 10, dimming: 0.45 };
const HIGHLIGHT = { frame: "#5cd0ff", framePx: 2, dimming: 0.7 };
const OPAQUE_BLACK = 255 << 24;
const LABEL = { sizePx: 10, digitPx: 6.2, marginPx: 5, smallestTilePx: 24, light: "#e4eaf6", dark: "#05070f" };

/** Draws a fleet's tiles on a canvas, with a few calls however many there are. */
export class TilePainter {
  readonly #context: CanvasRenderingContext2D;
  /** A pixel for each tile, which is then enlarged. */
  readonly #pixels = contextOf(document.createElement("canvas"));
  #image = new ImageData(1, 1);
  #sprites: { key: string; ofMark: HTMLCanvasElement[] } | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.#context = contextOf(canvas);
  }

  paint(tiles: FleetTiles, grid: TileGrid, badges: Badge[]): void {
    const context = this.#context;
    const hasLabels = grid.pitchPx / grid.pixelRatio >= labelWidthPx(tiles.ids[tiles.count - 1]);
    resize(context.canvas, grid.widthPx, grid.heightPx);
    context.clearRect(0, 0, grid.widthPx, grid.heightPx);
    this.#paintColors(tiles, grid);
    this.#cutGaps(grid);
    if (tiles.areLights) this.#subdue(grid);
    const sprites = this.#spritesFor(grid.badgePx - grid.gapPx, hasLabels);
    for (const { index, xPx, yPx } of badges) context.drawImage(sprites[tiles.marks[index]], xPx, yPx);
    if (hasLabels) this.#paintLabels(tiles, grid);
  }

  /** Over what was painted: dims the tiles whose flag is 0, and frames the others, at no less than a mark's size. */
  highlight(flags: Uint8Array, grid: TileGrid): void {
    const context = this.#context;
    const dimmed = Int32Array.from(flags, (flag) => (flag ? 0 : OPAQUE_BLACK));
    context.save();
    context.globalCompositeOperation = "source-atop";
    context.globalAlpha = HIGHLIGHT.dimming;
    this.#paintColors({ colors: dimmed, count: flags.length }, grid);
    context.restore();
    const linePx = Math.round(HIGHLIGHT.framePx * grid.pixelRatio);
    const sidePx = grid.badgePx - grid.gapPx - linePx;
    context.lineWidth = linePx;
    context.strokeStyle = HIGHLIGHT.frame;
    for (const { xPx, yPx } of grid.badgesFor(flags))
      context.strokeRect(xPx + linePx / 2, yPx + linePx / 2, sidePx, sidePx);
  }

  #paintColors({ colors, count }: Pick<FleetTiles, "colors" | "count">, grid: TileGrid): void {
    const { columns, rows, pitchPx } = grid;
    const context = this.#context;
    if (this.#image.width !== columns || this.#image.height !== rows) this.#image = new ImageData(columns, rows);
    new Int32Array(this.#image.data.buffer).fill(0, count).set(colors.subarray(0, count));
    resize(this.#pixels.canvas, columns, rows);
    this.#pixels.putImageData(this.#image, 0, 0);
    context.imageSmoothingEnabled = pitchPx < 1;
    context.drawImage(this.#pixels.canvas, 0, 0, columns * pitchPx, rows * pitchPx);
  }

  #cutGaps({ columns, rows, pitchPx, gapPx, widthPx, heightPx }: TileGrid): void {
    const context = this.#context;
    if (gapPx === 0) return;
    for (let column = 1; column <= columns; column++) context.clearRect(column * pitchPx - gapPx, 0, gapPx, heightPx);
    for (let row = 1; row <= rows; row++) context.clearRect(0, row * pitchPx - gapPx, widthPx, gapPx);
  }

  #subdue({ rows, pitchPx, pixelRatio, widthPx, heightPx }: TileGrid): void {
    const context = this.#context;
    context.save();
    context.globalCompositeOperation = "source-atop";
    context.fillStyle = LIGHT.tile;
    if (pitchPx / pixelRatio < LIGHT.smallestStripedPx) {
      context.globalAlpha = LIGHT.dimming;
      context.fillRect(0, 0, widthPx, heightPx);
    } else {
      const stripePx = Math.round(pitchPx * LIGHT.stripeShare);
      for (let row = 0; row < rows; row++) context.fillRect(0, row * pitchPx + stripePx, widthPx, pitchPx - stripePx);
    }
    context.restore();
  }

  #paintLabels({ ids, colors, marks, count, areLights }: FleetTiles, grid: TileGrid): void {
    const context = this.#context;
    const sidePx = grid.pitchPx - grid.gapPx;
    context.font = `${LABEL.sizePx * grid.pixelRatio}px system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    for (let index = 0; index < count; index++) {
      const { xPx, yPx } = grid.cornerOf(index);
      const isMarked = marks[index] !== 0;
      context.fillStyle = !isMarked && !areLights && isPale(colors[index]) ? LABEL.dark : LABEL.light;
      context.fillText(`${ids[index]}`, xPx + sidePx / 2, yPx + sidePx * (isMarked ? 0.77 : areLights ? 0.65 : 0.53));
    }
  }

  #spritesFor(sidePx: number, hasLabels: boolean): HTMLCanvasElement[] {
    const key = `${sidePx} ${hasLabels}`;
    if (this.#sprites?.key !== key) {
      this.#sprites = { key, ofMark: TILE_MARKS.map((mark) => spriteOf(mark, sidePx, hasLabels)) };
    }
    return this.#sprites.ofMark;
  }
}

/** A mark on a dark square, so that it stands out among lights of its own colour. It leaves room below for a label. */
function spriteOf(mark: (typeof TILE_MARKS)[number], sidePx: number, hasLabel: boolean): HTMLCanvasElement {
  const context = contextOf(Object.assign(document.createElement("canvas"), { width: sidePx, height: sidePx }));
  if (mark === "none") return context.canvas;
  const { path, color, isFilled } = MARK_LOOKS[mark];
  context.fillStyle = BADGE_BACKGROUND;
  context.fillRect(0, 0, sidePx, sidePx);
  context.fillStyle = context.strokeStyle = color;
  if (hasLabel) context.strokeRect(0.5, 0.5, sidePx - 1, sidePx - 1);
  const shapePx = hasLabel ? sidePx / 2 : sidePx;
  context.setTransform(shapePx / 20, 0, 0, shapePx / 20, (sidePx - shapePx) / 2, hasLabel ? sidePx * 0.07 : 0);
  context.lineWidth = 3;
  context.stroke(new Path2D(path));
  if (isFilled) context.fill(new Path2D(path));
  return context.canvas;
}

function labelWidthPx(highestId: number): number {
  return Math.max(LABEL.smallestTilePx, `${highestId}`.length * LABEL.digitPx + LABEL.marginPx);
}

function isPale(pixel: number): boolean {
  return 0.3 * (pixel & 255) + 0.59 * ((pixel >> 8) & 255) + 0.11 * ((pixel >> 16) & 255) > 120;
}

/** Setting a canvas's size reallocates it, even if the size is the same. */
function resize(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  // This keeps the canvas off the graphics card, where it would queue behind the stage.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}
