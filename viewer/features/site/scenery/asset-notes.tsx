import type { JSX } from "preact";
import { useSession } from "#session/session.ts";
import { Notes } from "#ui/widgets/notes.tsx";

/** The warnings of an asset's upload, for wherever the asset is listed. */
export function AssetNotes({ assetId }: { assetId: string }): JSX.Element {
  return <Notes notes={useSession().link.venue.value?.assets.find(({ id }) => id === assetId)?.notes} />;
}
