import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { TILESET_MESSAGE, tilesOf } from "../tiles/tiles-state.ts";
import { TilesetLoading } from "../tiles/tileset-loading.tsx";
import { AnchorHereButton, RetryButton, TilesetWhereabouts } from "../tiles/tileset-status.tsx";

/** What is not drawn, or not yet, and what to do about it. The Tiles tab says that of the tileset itself. */
export function MessageList({ omitsTileset }: { omitsTileset?: boolean }): JSX.Element {
  const { messages } = useScene().scenery;
  const ofTileset = messages.get(TILESET_MESSAGE);
  const shown = messages.all.value.filter((message) => !omitsTileset || message !== ofTileset);
  return (
    <>
      {!omitsTileset && <TilesetLoading />}
      {shown.map((message, index) => (
        <div key={index} class="problem warning" role="alert">
          <h3>{message.name}</h3>
          <p>{message.text()}</p>
          {message === ofTileset && <TilesetRemedy />}
        </div>
      ))}
    </>
  );
}

function TilesetRemedy(): JSX.Element {
  const { trouble, place } = tilesOf(useScene());
  return (
    <>
      {!trouble.value && <TilesetWhereabouts />}
      <div class="chips">
        <RetryButton />
        {!trouble.value && place.value && <AnchorHereButton place={place.value} />}
      </div>
    </>
  );
}
