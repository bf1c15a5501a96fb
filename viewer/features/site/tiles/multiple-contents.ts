/** The members of a tile's JSON that matter here. */
interface TileJson {
  boundingVolume: unknown;
  geometricError: number;
  refine?: string;
  content?: unknown;
  contents?: unknown[];
  children?: TileJson[];
  implicitTiling?: unknown;
}

/** So large that the tile is refined from any distance. */
const ALWAYS_REFINED = 1e100;

/**
 * The renderer reads one `content` a tile, and 3D Tiles 1.1 allows a list of `contents`. This turns such a tile into an
 * empty one that is always refined, into a child for each content. The first of those inherits its children.
 */
export function splitContents(tile: TileJson): void {
  const { boundingVolume, geometricError, refine, contents, children = [] } = tile;
  if (!contents?.length || tile.content) return;
  if (tile.implicitTiling) {
    // The renderer cannot tell which of several contents a subtree holds, and reports those as unreadable.
    if (contents.length === 1) tile.content = contents[0];
    return;
  }
  // A tile's content is replaced only by children, so the other contents get an empty child.
  const standIns = (): TileJson[] => (children.length > 0 ? [{ boundingVolume, geometricError: 0 }] : []);
  tile.children = contents.map((content, index) => ({
    ...{ boundingVolume, geometricError, refine, content },
    children: index === 0 ? children : standIns(),
  }));
  tile.geometricError = ALWAYS_REFINED;
  tile.refine = "ADD";
}
