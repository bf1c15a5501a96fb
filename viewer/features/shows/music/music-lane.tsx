import "./music.css";
import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ShowAudio } from "#client/index.ts";
import { useSession } from "#session/session.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { followDrag } from "#ui/widgets/drag.ts";
import { musicOf } from "./music.ts";
import { peakBetween } from "./peaks.ts";
import { strings } from "./strings.ts";

interface Props {
  audio: ShowAudio;
  widthPx: number;
  timeAt(event: MouseEvent): number;
}

/** A row of the ruler: the music's name in the gutter, and its waveform under the times. */
export function MusicLane({ audio: { filename, offsetS }, widthPx, timeAt }: Props): JSX.Element {
  const session = useSession();
  const { timeAxis, playback } = session;
  const music = musicOf(session);
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () =>
      effect(() => {
        if (!canvas.current) return;
        const columns = Math.round(widthPx * devicePixelRatio);
        drawWaveform(canvas.current, columns, music.file.peaks.value, (x) => timeAxis.timeOf(x, columns) - offsetS);
      }),
    [music, timeAxis, widthPx, offsetS],
  );
  const trouble = music.file.trouble.value;
  return (
    <>
      <p class="music-name" title={filename}>
        {filename}
      </p>
      <div
        class="music-lane"
        onPointerDown={(press) => followDrag(press, { move: (event) => playback.seek(timeAt(event)) })}
      >
        <canvas ref={canvas} role="img" aria-label={strings().waveform} />
        {trouble && <Alert look="warning" text={strings()[trouble]} />}
      </div>
    </>
  );
}

function drawWaveform(
  canvas: HTMLCanvasElement,
  columns: number,
  peaks: Float32Array | undefined,
  musicTimeS: (column: number) => number,
): void {
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  Object.assign(canvas, { width: columns, height });
  const pen = canvas.getContext("2d");
  if (!pen || !peaks) return;
  pen.fillStyle = getComputedStyle(canvas).color;
  for (let column = 0; column < columns; column++) {
    const bar = peakBetween(peaks, musicTimeS(column), musicTimeS(column + 1)) * height;
    pen.rect(column, (height - bar) / 2, 1, bar);
  }
  pen.fill();
}
