// The capitals that the demo writes, as pen strokes one unit high.

/** Runs from 0 to 1, giving x to the right and y up. */
export type Stroke = (along: number) => readonly [x: number, y: number];

interface Glyph {
  width: number;
  strokes: Stroke[];
}

const LETTER_GAP = 0.34;

/** Straight strokes through x, y pairs. */
function lines(...xy: number[]): Stroke[] {
  return Array.from({ length: xy.length / 2 - 1 }, (_, line) => {
    const [x0, y0, x1, y1] = xy.slice(line * 2);
    return (along) => [x0 + (x1 - x0) * along, y0 + (y1 - y0) * along];
  });
}

/** Part of an ellipse, in degrees anticlockwise from the right. */
function arc(x: number, y: number, halfWidth: number, halfHeight: number, fromDeg: number, toDeg: number): Stroke {
  return (along) => {
    const angleRad = ((fromDeg + (toDeg - fromDeg) * along) * Math.PI) / 180;
    return [x + halfWidth * Math.cos(angleRad), y + halfHeight * Math.sin(angleRad)];
  };
}

/** Strokes drawn without lifting the pen. */
function joined(...strokes: Stroke[]): Stroke {
  return (along) => {
    const part = Math.min(Math.max(Math.floor(along * strokes.length), 0), strokes.length - 1);
    return strokes[part](along * strokes.length - part);
  };
}

const GLYPHS: Record<string, Glyph> = {
  A: { width: 0.84, strokes: [...lines(0, 0, 0.42, 1, 0.84, 0), ...lines(0.12, 0.28, 0.72, 0.28)] },
  E: { width: 0.62, strokes: [...lines(0.62, 1, 0, 1, 0, 0, 0.62, 0), ...lines(0, 0.5, 0.52, 0.5)] },
  G: { width: 0.86, strokes: [arc(0.45, 0.5, 0.45, 0.5, 48, 335), ...lines(0.86, 0.29, 0.86, 0.46, 0.5, 0.46)] },
  H: { width: 0.7, strokes: [...lines(0, 0, 0, 1), ...lines(0.7, 0, 0.7, 1), ...lines(0, 0.5, 0.7, 0.5)] },
  I: { width: 0, strokes: lines(0, 0, 0, 1) },
  M: { width: 0.94, strokes: lines(0, 0, 0, 1, 0.47, 0.25, 0.94, 1, 0.94, 0) },
  R: {
    width: 0.68,
    strokes: [
      ...lines(0, 0, 0, 1),
      joined(...lines(0, 1, 0.38, 1), arc(0.38, 0.73, 0.28, 0.27, 90, -90), ...lines(0.38, 0.46, 0, 0.46)),
      ...lines(0.34, 0.46, 0.68, 0),
    ],
  },
  S: {
    width: 0.68,
    strokes: [joined(arc(0.34, 0.755, 0.31, 0.245, 30, 270), arc(0.34, 0.255, 0.34, 0.255, 90, -150))],
  },
  T: { width: 0.76, strokes: [...lines(0, 1, 0.76, 1), ...lines(0.38, 0, 0.38, 1)] },
  W: { width: 1.2, strokes: lines(0, 1, 0.28, 0, 0.6, 0.9, 0.92, 0, 1.2, 1) },
};

/** The strokes of one line of text, centred on x = 0 and standing on `baseline`. */
export function strokesOf(text: string, baseline: number): Stroke[] {
  const glyphs = [...text].map((letter) => GLYPHS[letter]);
  let pen = -glyphs.reduce((sum, { width }) => sum + width + LETTER_GAP, -LETTER_GAP) / 2;
  return glyphs.flatMap(({ width, strokes }) => {
    const left = pen;
    pen += width + LETTER_GAP;
    return strokes.map(
      (stroke): Stroke =>
        (along) => {
          const [x, y] = stroke(along);
          return [left + x, baseline + y];
        },
    );
  });
}
