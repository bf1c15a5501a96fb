import "./sites.css";
import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { FIRST_SITE_ID, FIRST_SITE_NAME } from "#contract/limits/sites.ts";
import type { Feature } from "#scene/feature.ts";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { panelTitles } from "#session/layout/panels.ts";
import { type Session, useSession } from "#session/session.ts";
import { Button } from "#ui/widgets/button.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";

/** The forms that edit the active site: the anchor's, and the live limits'. */
const SITE_FORMS = ["anchor", "limits "];

export const sites: Feature = ({ session }) => {
  dropDraftsAtSwitch(session);
  return {
    panels: { sites: lazy(async () => (await import("./sites-panel.tsx")).SitesPanel) },
    slots: { topBar: [ActiveSite] },
  };
};

/** What was typed for one site must not be saved into another. */
function dropDraftsAtSwitch(session: Session): void {
  let known: string | undefined;
  effect(() => {
    const siteId = session.link.venue.value?.siteId ?? known;
    if (known && siteId !== known) for (const form of SITE_FORMS) keptDraft(session, form).value = {};
    known = siteId;
  });
}

/** In every workspace, once there is a name to tell. */
function ActiveSite(): JSX.Element | null {
  const { link, layout } = useSession();
  const { siteId, siteName } = link.venue.value ?? {};
  if (!siteName || (siteId === FIRST_SITE_ID && siteName === FIRST_SITE_NAME)) return null;
  const title = `${panelTitles().sites}: ${siteName}`;
  return <Button label={siteName} class="active-site" title={title} onClick={() => layout.show("sites")} />;
}
