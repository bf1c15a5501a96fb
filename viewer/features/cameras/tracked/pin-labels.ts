import { CanvasTexture, LinearFilter, PlaneGeometry, ShaderMaterial, type Vector2 } from "three";
import { MOST_PINS } from "#contract/limits/pins.ts";
import { Instances } from "./instances.ts";
import { AIRCRAFT_ORDER, DRAWN_SPAN } from "./pin-aircraft.ts";
import { strings } from "./strings.ts";
import type { Tracker } from "./tracker.ts";

/** One label's cell in the texture atlas, which has two texels for each CSS pixel. */
const CELL = { width: 640, height: 40, padding: 14 };
/**
 * Each pin has two cells: its label while live, and its label otherwise. Both are drawn in advance, since uploading the
 * atlas stalls the page, and would do so just when data starts or stops.
 */
const COLUMN = { live: 0, other: 1 };
const SHEET = { width: 2 * CELL.width, height: MOST_PINS * CELL.height };
const FONT = '600 24px Inter, system-ui, "Noto Sans CJK SC", sans-serif';
const INK = { live: "#e4eaf6", held: "#8f9cb5", stopped: "#8f9cb5", silent: "#ffb840" };
const PLATE = "rgb(11 16 29 / 78%)";

const VERTEX = /* glsl */ `
  ${DRAWN_SPAN}
  attribute vec4 place;
  attribute vec4 cell; // Its row, the width of its text in texels, and its column.
  uniform vec2 picturePx;
  varying vec2 onSheet;

  void main() {
    vec4 viewM = viewMatrix * vec4(place.xyz, 1.0);
    bool isSeen = -viewM.z > 2.0 * spanM;
    viewM.y += 0.42 * drawnSpanM(-viewM.z);
    vec4 foot = projectionMatrix * viewM;
    vec2 offsetPx = vec2(position.x * cell.y, uv.y * ${CELL.height}.0) / 2.0;
    gl_Position = isSeen ? vec4(foot.xy / foot.w + 2.0 * offsetPx / picturePx, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    onSheet = vec2((cell.z * ${CELL.width}.0 + uv.x * cell.y) / ${SHEET.width}.0, (cell.x + 1.0 - uv.y) / ${MOST_PINS}.0);
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D sheet;
  varying vec2 onSheet;

  void main() {
    gl_FragColor = texture2D(sheet, onSheet);
  }
`;

/** Labels are drawn in WebGL, so that screenshots and videos include them. A pin that is not live always has one. */
export class PinLabels extends Instances {
  readonly #sheet: CanvasTexture;
  readonly #written: { text: string; ink: string; width: number }[] = [];

  constructor(spanM: { value: number }, picturePx: Vector2) {
    const sheet = new CanvasTexture(Object.assign(document.createElement("canvas"), SHEET));
    Object.assign(sheet, { flipY: false, generateMipmaps: false, minFilter: LinearFilter });
    const material = new ShaderMaterial({
      uniforms: { spanM, picturePx: { value: picturePx }, sheet: { value: sheet } },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      depthTest: false,
    });
    super(new PlaneGeometry(), material, ["place", "cell"], MOST_PINS);
    this.#sheet = sheet;
    this.object.renderOrder = AIRCRAFT_ORDER + 2;
  }

  draw(trackers: readonly Tracker[]): void {
    const text = strings();
    let row = 0;
    for (const [cell, { pin, state, isPlaced, positionM }] of trackers.entries()) {
      if (!isPlaced || (!pin.hasLabel && state === "live")) continue;
      const name = (pin.hasLabel && pin.label.trim()) || text.drone(pin.droneId);
      const other = state === "live" ? "silent" : state;
      const liveWidth = this.#write(cell, COLUMN.live, name, INK.live);
      const otherWidth = this.#write(cell, COLUMN.other, `${text.states[other]} · ${name}`, INK[other]);
      this.set(row, 0, positionM.x, positionM.y, positionM.z, 0);
      if (state === "live") this.set(row++, 1, cell, liveWidth, COLUMN.live, 0);
      else this.set(row++, 1, cell, otherWidth, COLUMN.other, 0);
    }
    this.show(row);
  }

  /** Returns the label's width in texels. */
  #write(cell: number, column: number, text: string, ink: string): number {
    const written = this.#written.at(cell * 2 + column);
    if (written?.text === text && written.ink === ink) return written.width;
    // A software canvas: reading back a GPU one would wait for every frame still being drawn.
    const pen = this.#sheet.image.getContext("2d", { willReadFrequently: true });
    if (!pen) return 0;
    const top = cell * CELL.height;
    Object.assign(pen, { font: FONT, textBaseline: "middle", fillStyle: PLATE });
    const width = Math.min(CELL.width, Math.ceil(pen.measureText(text).width) + 2 * CELL.padding);
    pen.save();
    pen.translate(column * CELL.width, 0);
    pen.clearRect(0, top, CELL.width, CELL.height);
    pen.beginPath();
    pen.roundRect(1, top + 1, width - 2, CELL.height - 2, 10);
    // Stacked accents would otherwise spill into the next label.
    pen.clip();
    pen.fill();
    pen.fillStyle = ink;
    pen.fillText(text, CELL.padding, top + CELL.height / 2 + 1, width - 2 * CELL.padding);
    pen.restore();
    this.#sheet.needsUpdate = true;
    this.#written[cell * 2 + column] = { text, ink, width };
    return width;
  }
}
