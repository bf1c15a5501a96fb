import "./sites.css";
import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { FIRST_SITE_ID, FIRST_SITE_NAME } from "#contract/limits/sites.ts";
import { displayName } from "#contract/messages/built-in-names.ts";
import type { Feature } from "#scene/feature.ts";
import { keptDraft } from "#session/controls/kept-draft.ts";
import { panelTitles } from "#session/layout/panels.ts";
import { type Session, useSession } from "#session/session.ts";
import { language } from "#ui/language/strings.ts";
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

/** Outside the Site workspace, only once there is a name to tell. */
function ActiveSite(): JSX.Element | null {
  const { link, layout } = useSession();
  const { siteId, siteName } = link.venue.value ?? {};
  const isUnnamed = siteId === FIRST_SITE_ID && siteName === FIRST_SITE_NAME;
  if (!siteName || (isUnnamed && layout.workspace.value !== "site")) return null;
  const name = displayName("site", siteName, language.value);
  const title = `${panelTitles().sites}: ${name}`;
  return <Button label={name} class="active-site" title={title} onClick={() => layout.show("sites")} />;
}
