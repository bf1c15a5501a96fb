// Draws what is selected, inside the plot's SVG.
import type { JSX } from "preact";
import { isInRange, type KeyRange } from "#model/curves/edit-keys.ts";
import type { EditorState } from "./editor-state.ts";
import type { KeySelection } from "./key-selection.ts";
import { diamondAt, type PlotFrame, type Point, pathOfKeys, placesOfKeys } from "./plot-geometry.ts";
import { type Pixel, rangeBox, slopeHandles } from "./plot-handles.ts";

const GRIP_PX = 3.5;

export function SelectedKey({ selection, frame }: { selection: KeySelection; frame: PlotFrame }): JSX.Element | null {
  const [curve, key] = [selection.curve.value, selection.key.value];
  if (!key) return null;
  const [{ timeS, value }] = placesOfKeys(curve, [key]);
  return (
    <>
      {slopeHandles(curve, selection.keys.value, key, frame).map(({ side, isGiven, from, x, y }) => (
        <g key={side} class="handle" data-is-given={isGiven}>
          <line x1={from.x} y1={from.y} x2={x} y2={y} />
          <circle cx={x} cy={y} r={4} />
        </g>
      ))}
      <path class="chosen" d={diamondAt(frame.xOf(timeS), frame.yOf(value), 6.5)} />
    </>
  );
}

interface RangeProps {
  editor: EditorState;
  range: KeyRange;
  places: readonly Point[];
  frame: PlotFrame;
}

export function SelectedRange({ editor, range, places, frame }: RangeProps): JSX.Element {
  const { curve, curveScope, keysInRange } = editor.selection;
  const hasValues = curveScope.value === "shown";
  const box = keysInRange.value.length > 0 && rangeBox(curve.value, places, range, frame, hasValues);
  const band = (marginS: number): JSX.Element => (
    <Rectangle
      look="band"
      from={{ x: Math.max(0, frame.xOf(range.startS - marginS)), y: 0 }}
      to={{ x: Math.max(0, frame.xOf(range.endS + marginS)), y: frame.heightPx }}
    />
  );
  return (
    <>
      {hasValues && editor.blendS.value > 0 && band(editor.blendS.value)}
      {band(0)}
      {box && (
        <>
          <Rectangle look="box" from={{ x: box.left, y: box.top }} to={{ x: box.right, y: box.bottom }} />
          <path class="selected" d={pathOfKeys(places, frame, ({ timeS }) => isInRange(range, timeS))} />
          {box.grips.map(({ x, y }) => (
            <rect
              key={`${x} ${y}`}
              class="grip"
              x={x - GRIP_PX}
              y={y - GRIP_PX}
              width={2 * GRIP_PX}
              height={2 * GRIP_PX}
            />
          ))}
        </>
      )}
    </>
  );
}

export function Rectangle({ look, from, to }: { look: string; from: Pixel; to: Pixel }): JSX.Element {
  return <path class={look} d={`M${from.x} ${from.y}H${to.x}V${to.y}H${from.x}z`} />;
}
