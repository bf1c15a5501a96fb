import "./people.css";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { ActionQuestion, peopleActions } from "./actions.tsx";
import { HoldControl, HoldRequests } from "./hold.tsx";
import { LockSign } from "./lock.tsx";
import { newTokenOf } from "./new-token.ts";

const ShareDialog = lazy(async () => (await import("./people-tab.tsx")).ShareDialog);

function NewTokenDialog(): JSX.Element | null {
  const made = newTokenOf(useSession()).value;
  return made ? <ShareDialog made={made} /> : null;
}

export const people: Feature = ({ session }) => ({
  actions: () => peopleActions(session),
  panels: {
    people: lazy(async () => (await import("./people-tab.tsx")).PeopleTab),
    log: lazy(async () => (await import("../log/log-tab.tsx")).LogTab),
  },
  slots: {
    topBar: [LockSign],
    overlays: [HoldRequests],
    page: [NewTokenDialog, ActionQuestion],
    transportStatus: [HoldControl],
  },
});
