import { computed, effect, signal } from "@preact/signals";
import { DEFAULT_PROGRAMME, type ScreenBackground } from "#contract/limits/programme.ts";
import type { Scene } from "#scene/scene.ts";
import { readFragment } from "#session/link/fragment.ts";
import { defineStrings } from "#ui/language/strings.ts";
import { screenStateOf } from "./screen-state.ts";

const strings = defineStrings({ unnamed: (code: string) => `Screen ${code}` }, { unnamed: (code) => `屏幕 ${code}` });

/** Puts the picture on the page, fades it by the screen's state, and reports that state to the operators. */
export function runScreen({ session: { link }, viewport }: Scene, background: ScreenBackground | undefined): void {
  const picture = Object.assign(document.createElement("div"), { className: "picture" });
  picture.append(viewport.canvas);
  document.body.append(picture);
  document.documentElement.dataset.background = background ?? "sky";

  const isHidden = signal(document.hidden);
  document.addEventListener("visibilitychange", () => (isHidden.value = document.hidden));
  const state = computed(() =>
    screenStateOf({
      source: link.programme.value?.source ?? DEFAULT_PROGRAMME.source,
      feeds: link.sampleFrame()?.feeds,
      nowMs: link.stage.now(),
      isConnected: link.connected.value,
      isHidden: isHidden.value,
      canDraw: viewport.graphics.value === "working",
    }),
  );
  const givenName = new URLSearchParams(location.search).get("name") ?? readFragment().get("name");
  const name = givenName?.trim() || strings().unnamed(link.identity.id.slice(0, 4).toUpperCase());
  effect(() => {
    picture.dataset.state = state.value;
    link.stage.describe({ name, hidden: isHidden.value, screen: { state: state.value, background } });
  });
}
