import "./tiles.css";
import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { strings } from "./strings.ts";
import { tilesOf } from "./tiles-state.ts";

export function TilesetLoading(): JSX.Element | null {
  const scene = useScene();
  const label = strings().loading(tilesOf(scene).name.value);
  if (!scene.scenery.isLoading.value) return null;
  return (
    <p class="hint tileset-loading">
      {label}
      <progress aria-label={label} />
    </p>
  );
}
