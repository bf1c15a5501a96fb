import "./pyro.css";
import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PyroEffect } from "#contract/api/pyro-schemas.ts";
import type { TimeAxis } from "#session/playback/time-axis.ts";
import { useSession } from "#session/session.ts";
import type { SlotProps } from "#session/slots/slots.tsx";
import { formatCount } from "#ui/language/quantities.ts";
import { Button } from "#ui/widgets/button.tsx";
import { pyroEditorOf } from "./pyro-editor.ts";
import { strings } from "./strings.ts";

const REACH_PX = 5;
const BURNING_ALPHA = 0.25;

/** A row of the ruler, with a mark where effects begin and a band while they last. A click chooses those near it. */
export function PyroLane({ widthPx, timeAt, onWheel }: SlotProps["timelineLanes"]): JSX.Element {
  const session = useSession();
  const { timeAxis, layout } = session;
  const editor = pyroEditorOf(session);
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () =>
      effect(() => {
        const [all, chosen, lane] = [editor.effects.value, editor.chosen.value, canvas.current];
        const pen = lane?.getContext("2d");
        if (!lane || !pen) return;
        lane.width = Math.round(widthPx * devicePixelRatio);
        const style = getComputedStyle(lane);
        drawEffects(pen, all, timeAxis, style.color);
        drawEffects(pen, chosen, timeAxis, style.getPropertyValue("--accent"));
      }),
    [editor, timeAxis, widthPx],
  );
  const open = (): void => {
    layout.enter("design");
    layout.show("pyro");
  };
  const choose = (event: MouseEvent): void => {
    const [atS, reachS] = [timeAt(event), (REACH_PX * timeAxis.spanS) / widthPx];
    const near = editor.effects.value.filter(({ timeS }) => Math.abs(timeS - atS) <= reachS);
    editor.choose(near);
    if (near.length > 0) open();
  };
  const label = strings().lane(formatCount(editor.effects.value.length));
  return (
    <>
      <div class="pyro-name">
        <Button label={label} onClick={open} />
      </div>
      <div class="pyro-lane" onPointerDown={choose} onWheel={onWheel}>
        <canvas ref={canvas} height={1} role="img" aria-label={label} />
      </div>
    </>
  );
}

/** Paints each column at most twice, however many effects it has. They are by time. */
function drawEffects(pen: CanvasRenderingContext2D, effects: PyroEffect[], axis: TimeAxis, color: string): void {
  const columns = pen.canvas.width;
  const [startS, columnsPerS] = [axis.startS.value, columns / axis.spanS];
  let [marked, covered] = [-1, 0];
  pen.fillStyle = color;
  for (const { timeS, durationS } of effects) {
    const from = Math.floor((timeS - startS) * columnsPerS);
    if (from >= columns) return;
    const to = Math.min(Math.ceil(from + (durationS ?? 0) * columnsPerS), columns);
    if (to > covered) {
      pen.globalAlpha = BURNING_ALPHA;
      pen.fillRect(Math.max(from, covered), 0, to - Math.max(from, covered), 1);
      covered = to;
    }
    if (from <= marked) continue;
    pen.globalAlpha = 1;
    pen.fillRect(from, 0, 2 * devicePixelRatio, 1);
    marked = from;
  }
}
