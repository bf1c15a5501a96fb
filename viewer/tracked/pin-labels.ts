import { CanvasTexture, LinearFilter, PlaneGeometry, ShaderMaterial, type Vector2 } from "three";
import { Instances } from "./instances.ts";
import { MOST_PINS } from "./pin.ts";
import { AIRCRAFT_ORDER, DRAWN_SPAN } from "./pin-aircraft.ts";
import { strings } from "./strings.ts";
import type { Tracker } from "./tracker.ts";

/** One label's part of the sheet, which has two texels for each CSS pixel. */
const CELL = { width: 640, height: 40, padding: 14 };
const FONT = '600 24px Inter, system-ui, "Noto Sans CJK SC", sans-serif';
const INK = { live: "#e4eaf6", held: "#8f9cb5", stopped: "#8f9cb5", silent: "#ffb840" };
const PLATE = "rgb(11 16 29 / 78%)";

const VERTEX = /* glsl */ `
  ${DRAWN_SPAN}
  attribute vec4 place;
  attribute vec4 cell; // Which, and the width of its text in texels.
  uniform vec2 picturePx;
  varying vec2 onSheet;

  void main() {
    vec4 viewM = viewMatrix * vec4(place.xyz, 1.0);
    bool isSeen = -viewM.z > 2.0 * spanM;
    viewM.y += 0.42 * drawnSpanM(-viewM.z);
    vec4 foot = projectionMatrix * viewM;
    vec2 offsetPx = vec2(position.x * cell.y, uv.y * ${CELL.height}.0) / 2.0;
    gl_Position = isSeen ? vec4(foot.xy / foot.w + 2.0 * offsetPx / picturePx, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    onSheet = vec2(uv.x * cell.y / ${CELL.width}.0, (cell.x + 1.0 - uv.y) / ${MOST_PINS}.0);
  }
`;

const FRAGMENT = /* glsl */ `
  uniform sampler2D sheet;
  varying vec2 onSheet;

  void main() {
    gl_FragColor = texture2D(sheet, onSheet);
  }
`;

/** Labels are part of the picture, so photographs and films have them. A pin that is not live always has one. */
export class PinLabels extends Instances {
  readonly #sheet: CanvasTexture;
  readonly #written: { text: string; ink: string; width: number }[] = [];

  constructor(spanM: { value: number }, picturePx: Vector2) {
    const size = { width: CELL.width, height: CELL.height * MOST_PINS };
    const sheet = new CanvasTexture(Object.assign(document.createElement("canvas"), size));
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
    const words = strings();
    let row = 0;
    for (const [cell, { pin, state, isPlaced, positionM }] of trackers.entries()) {
      if (!isPlaced || (!pin.hasLabel && state === "live")) continue;
      const name = (pin.hasLabel && pin.label.trim()) || words.drone(pin.droneId);
      const width = this.#write(cell, state === "live" ? name : `${words.states[state]} · ${name}`, INK[state]);
      this.set(row, 0, positionM.x, positionM.y, positionM.z, 0);
      this.set(row++, 1, cell, width, 0, 0);
    }
    this.show(row);
  }

  /** Returns the label's width in texels. */
  #write(cell: number, text: string, ink: string): number {
    const written = this.#written.at(cell);
    if (written?.text === text && written.ink === ink) return written.width;
    const pen = this.#sheet.image.getContext("2d");
    if (!pen) return 0;
    const top = cell * CELL.height;
    Object.assign(pen, { font: FONT, textBaseline: "middle", fillStyle: PLATE });
    const width = Math.min(CELL.width, Math.ceil(pen.measureText(text).width) + 2 * CELL.padding);
    pen.save();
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
    this.#written[cell] = { text, ink, width };
    return width;
  }
}
