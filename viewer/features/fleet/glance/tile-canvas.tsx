import type { JSX } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PictureHealth } from "#session/link/picture-health.ts";
import { useSession } from "#session/session.ts";
import { language } from "#ui/language/strings.ts";
import { useSize } from "#ui/widgets/use-size.ts";
import { HEALTH_LABELS } from "../coloring/health-labels.ts";
import { strings } from "./strings.ts";
import { type Badge, TileGrid } from "./tile-grid.ts";
import { TilePainter } from "./tile-painter.ts";
import { type FleetTiles, TILE_MARKS } from "./tiles.ts";

/** How far from a small mark a finger may land, in CSS pixels. */
const TOUCH_REACH_PX = 16;

type Offset = Pick<MouseEvent, "offsetX" | "offsetY">;

interface Props {
  tiles: FleetTiles;
  /** `tiles` changes in place, so this is what makes the canvas redraw. */
  revision: number;
}

/** The tiles, filling the room that they are given. The selection and the name under the pointer cost no redraw. */
export function TileCanvas({ tiles, revision }: Props): JSX.Element {
  const { link, picture, selection } = useSession();
  const room = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<TilePainter>(null);
  const badges = useRef<Badge[]>([]);
  const [pointer, setPointer] = useState<Offset>();
  const optionId = useId();
  const { widthPx, heightPx } = useSize(room);
  const ratio = Math.max(1, devicePixelRatio);
  const grid = useMemo(
    () => (widthPx && heightPx ? new TileGrid(tiles.count, widthPx * ratio, heightPx * ratio, ratio) : undefined),
    [tiles.count, widthPx, heightPx, ratio],
  );
  const highlightedIds = selection.highlight.value?.ids.value;
  useLayoutEffect(() => {
    link.meter.time(() => {
      if (!grid || !canvas.current) return;
      painter.current ??= new TilePainter(canvas.current);
      badges.current = grid.badgesFor(tiles.marks);
      painter.current.paint(tiles, grid, badges.current);
      if (highlightedIds?.length) painter.current.highlight(tiles.flagsFor(highlightedIds), grid);
    });
  }, [link, tiles, revision, grid, highlightedIds]);

  const indexUnder = ({ offsetX, offsetY }: Offset, reachPx = 0): number =>
    grid?.indexAt(offsetX * ratio, offsetY * ratio, badges.current, reachPx * ratio) ?? -1;
  const onClick = (event: MouseEvent): void => {
    const index = indexUnder(event, matchMedia("(pointer: coarse)").matches ? TOUCH_REACH_PX : 0);
    if (index >= 0) selection.inspect(tiles.ids[index]);
  };
  const selected = selection.id.value === undefined ? -1 : tiles.indexOf(selection.id.value);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!grid || event.ctrlKey || event.metaKey || event.altKey) return;
    const index = event.key === "Enter" ? selected : indexAfterKey(event.key, selected, tiles, grid.columns);
    if (index === undefined) return;
    event.preventDefault();
    setPointer(undefined);
    if (index < 0 || index >= tiles.count) return;
    if (event.key === "Enter") selection.inspect(tiles.ids[index]);
    else selection.id.value = tiles.ids[index];
  };
  const hovered = pointer ? indexUnder(pointer) : -1;
  const named = hovered < 0 ? selected : hovered;
  return (
    <div
      ref={room}
      class="tiles"
      role="listbox"
      tabIndex={0}
      aria-label={strings().tiles}
      aria-activedescendant={selected < 0 ? undefined : optionId}
      onKeyDown={onKeyDown}
    >
      <canvas
        ref={canvas}
        style={{ width: `${(grid?.widthPx ?? 0) / ratio}px` }}
        onClick={onClick}
        onPointerMove={({ pointerType, offsetX, offsetY }) =>
          pointerType !== "touch" && setPointer({ offsetX, offsetY })
        }
        onPointerLeave={() => setPointer(undefined)}
      />
      {grid && selected >= 0 && (
        // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active option.
        <div
          id={optionId}
          class="tile-cursor"
          role="option"
          aria-selected
          aria-label={nameOf(tiles, selected, picture.health.value)}
          style={placeOf(grid, selected)}
        />
      )}
      {grid && named >= 0 && (
        <div class="tile-name surface" aria-hidden data-hovered={hovered >= 0} style={placeOf(grid, named)}>
          {nameOf(tiles, named, picture.health.value)}
        </div>
      )}
    </div>
  );
}

/** Undefined for a key that does not move the selection. The result may lie outside the tiles. */
function indexAfterKey(key: string, from: number, tiles: FleetTiles, columns: number): number | undefined {
  if (key === "PageDown" || key === "PageUp") return tiles.markedBeside(from, key === "PageDown" ? 1 : -1);
  if (key === "Home" || key === "End") return key === "Home" ? 0 : tiles.count - 1;
  const steps: Partial<Record<string, number>> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -columns,
    ArrowDown: columns,
  };
  const step = steps[key];
  return step && (from < 0 ? 0 : from + step);
}

function nameOf(tiles: FleetTiles, index: number, health: PictureHealth): string {
  const text = strings();
  const state = health.of(tiles.ids[index])?.state;
  const isInAlarm = TILE_MARKS[tiles.marks[index]] === "alarm";
  const words = [text.drone(tiles.ids[index]), text.states[tiles.statusAt(index)], isInAlarm && text.states.alarm];
  return [...words, state && HEALTH_LABELS[state][language.value]].filter(Boolean).join(" · ");
}

/** A tile's centre and size for the style sheet, and how far across the grid it is, from 0 to 1. */
function placeOf(grid: TileGrid, index: number): Record<string, string | number> {
  const { xPx, yPx } = grid.cornerOf(index);
  const sidePx = grid.pitchPx - grid.gapPx;
  const css = (canvasPx: number): string => `${canvasPx / grid.pixelRatio}px`;
  return {
    "--x": css(xPx + sidePx / 2),
    "--y": css(yPx + sidePx / 2),
    "--side": css(sidePx),
    "--across": xPx / grid.widthPx,
  };
}
