import { computed, effect } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { switchLanguage } from "#ui/language/strings.ts";
import { lazyState } from "#ui/state/lazy-state.ts";
import { Access } from "./access/access.ts";
import { AircraftGuard } from "./access/aircraft-guard.ts";
import { Layout } from "./layout/layout.ts";
import { Link } from "./link/link.ts";
import { liveSource } from "./picture/live-source.ts";
import { Picture } from "./picture/picture.ts";
import { Plan } from "./playback/plan.ts";
import { Playback } from "./playback/playback.ts";
import { TimeAxis } from "./playback/time-axis.ts";
import { Review } from "./review/review.ts";
import { Selection } from "./selection/selection.ts";
import { SettingsStore } from "./settings/store.ts";
import { Views } from "./views/views.ts";

/** One open page's connection to the gateway, and the state that its features share. Nothing in it draws. */
export interface Session {
  /** The present, whatever is shown. */
  link: Link;
  /** What is shown: the present, or the moment under review. */
  picture: Picture;
  review: Review;
  access: Access;
  aircraftGuard: AircraftGuard;
  settings: SettingsStore;
  layout: Layout;
  selection: Selection;
  views: Views;
  playback: Playback;
  timeAxis: TimeAxis;
  plan: Plan;
}

/** The programme ignores what this browser's user has chosen for the console, so that every screen shows the same. */
export function openSession(gatewayUrl: string, page: "console" | "programme" = "console"): Session {
  const settings = new SettingsStore({ readsStored: page === "console" });
  // Before the link, which names a new station in this language.
  effect(() => switchLanguage(settings.current.value.language));
  const link = new Link(gatewayUrl, page === "console" ? "ghosts" : "programme");
  const aircraftGuard = new AircraftGuard();
  const layout = new Layout();
  const measureWindow = (): void => {
    layout.window.value = { widthPx: innerWidth, heightPx: innerHeight };
  };
  measureWindow();
  addEventListener("resize", measureWindow);
  const review = new Review(link, settings, layout);
  const access = new Access(link.stage, review.isOpen);
  const playback = new Playback(link, aircraftGuard, access, layout);
  const plan = new Plan(link, playback);
  const reviewed = computed(() => review.flight.value?.source);
  return {
    link,
    picture: new Picture({ live: liveSource(link, plan), reviewed, tick: link.tick, settings }),
    review,
    access,
    aircraftGuard,
    settings,
    layout,
    selection: new Selection(layout),
    views: new Views(),
    playback,
    timeAxis: new TimeAxis(),
    plan,
  };
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("useSession needs a SessionContext above it.");
  return session;
}

/**
 * A feature's own state, which outlives its panel.
 * `const checkerOf = perSession((session) => new Checker(session))`, and then `checkerOf(useSession())`.
 */
export function perSession<State extends object>(create: (session: Session) => State): (session: Session) => State {
  return lazyState(create);
}
