import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { fittedName } from "#contract/api/fitted-name.ts";
import type { GeoLocation } from "#contract/api/geo-schemas.ts";
import { StageProjection } from "#core/geo/stage-projection.ts";
import { CommandButton } from "#session/controls/command-button.tsx";
import { useSession } from "#session/session.ts";
import { formatCount } from "#ui/language/quantities.ts";
import { strings } from "./strings.ts";

/** No site reaches this far. */
const ELSEWHERE_M = 20_000;

interface Props {
  start: GeoLocation;
  name: string;
  onMade(): void;
}

/** Offers to make a site where a track starts, if that is far from the anchor. */
export function SiteOffer({ start, name, onMade }: Props): JSX.Element | null {
  const { stage, status } = useSession().link;
  // If the switch is refused, trying again must not add the site twice.
  const siteId = useRef<string | undefined>(undefined);
  const anchor = status.value?.anchor;
  const awayM = anchor?.isSet ? new StageProjection(anchor).distanceM(start.latitude, start.longitude) : 0;
  if (awayM < ELSEWHERE_M) return null;
  const text = strings().site;
  const make = async (): Promise<void> => {
    const body = { name: fittedName(name, () => {}) ?? name, anchor: { ...start, altitudeM: start.altitudeM ?? 0 } };
    siteId.current ??= (await stage.createSite({ body })).id;
    await stage.activateSite({ params: { id: siteId.current } });
    onMade();
  };
  const consequence = start.altitudeM === undefined ? text.withoutAltitude : text.consequence;
  return (
    <>
      <p class="hint">{text.far(formatCount(Math.round(awayM / 1000)))}</p>
      <CommandButton
        look="raised"
        label={text.make}
        needs="createSite"
        confirm={{ question: text.question(name), consequence }}
        run={make}
      />
    </>
  );
}
