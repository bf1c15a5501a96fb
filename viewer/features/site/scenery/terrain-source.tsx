import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useScene } from "#scene/scene.ts";
import { Allowed } from "#session/controls/allowed.tsx";
import { Choice } from "#ui/forms/choice.tsx";
import { Actions, Fields, Form } from "#ui/forms/form.tsx";
import { asNumber, useForm } from "#ui/forms/use-form.ts";
import { Alert } from "#ui/widgets/alert.tsx";
import { tilesOf } from "../tiles/tiles-state.ts";
import { strings } from "./strings.ts";

/** No map has this id. */
const TILES = "";
/** Tiles are sampled at fewer points than a map is. */
const FIRST_WIDTH_M = { map: 2000, tiles: 600 };

/** Takes the terrain from one of the venue's terrain maps, or from its 3D Tiles. */
export function TerrainSource(): JSX.Element {
  const scene = useScene();
  const { stage, venue, status } = scene.session.link;
  const text = strings().source;
  const maps = venue.value?.maps.filter(({ heightEncoding }) => heightEncoding) ?? [];
  const sources = [...maps.map(({ id }) => id), ...(venue.value?.tileset ? [TILES] : [])];
  const [chosen, setChosen] = useState<string>();
  const [haveTilesFailed, setTilesFailed] = useState(false);
  const source = sources.find((id) => id === chosen) ?? sources.at(0);
  const saved = `${FIRST_WIDTH_M[source === TILES ? "tiles" : "map"]}`;
  const parse = asNumber(text.badWidth, (widthM) => widthM >= 10 && widthM <= 50_000);
  const form = useForm(
    { widthM: { label: text.width, unit: "m", saved, parse } },
    {
      keepsDraft: true,
      async submit({ widthM }) {
        setTilesFailed(false);
        if (source === TILES) setTilesFailed(!(await tilesOf(scene).makeTerrain(widthM)));
        else await stage.makeTerrain({ body: { mapId: source, widthM } });
      },
    },
  );
  if (source === undefined) return <p class="hint">{text.none}</p>;
  if (!status.value?.anchor.isSet) return <p class="hint">{text.needsAnchor}</p>;
  const nameOf = (id: string): string => maps.find((map) => map.id === id)?.name ?? "3D Tiles";
  return (
    <Allowed needs="makeTerrain">
      <Form class="field" submit={form.submit}>
        <Choice label={text.from} options={sources} names={nameOf} value={source} onChange={setChosen} />
        <Fields form={form} />
        <Alert text={haveTilesFailed && text.tilesFailed} />
        <Actions form={form} label={form.command.isRunning ? text.taking : text.take} look="raised" />
      </Form>
    </Allowed>
  );
}
