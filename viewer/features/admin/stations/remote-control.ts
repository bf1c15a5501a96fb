import { batch, effect, signal, untracked } from "@preact/signals";
import type { Push } from "#client/index.ts";
import { viewFromJson } from "#contract/api/view-schemas.ts";
import { LISTED_ID } from "#contract/stream/station-label.ts";
import { perScene, type Scene } from "#scene/scene.ts";
import { changeFragment, readFragment } from "#session/link/fragment.ts";
import { followingOf } from "./following.ts";

/**
 * Applies the page's URL fragment and operators' pushes, and writes back to the fragment what must survive a reload.
 */
class RemoteControl {
  /** The link had a view or a station to follow that could not be read. */
  readonly isLinkDamaged = signal(false);
  readonly #scene: Scene;

  constructor(scene: Scene) {
    this.#scene = scene;
    this.#openLink();
    addEventListener("hashchange", () => this.#openLink());
    scene.session.link.stage.on("push", (push) => {
      this.#apply(push);
      this.#keepInLink();
    });
    effect(() => this.#keepInLink());
  }

  /** A link to the current view. It holds no token. */
  link(): string {
    const url = new URL(location.pathname, location.href);
    url.hash = `${new URLSearchParams({ view: JSON.stringify(this.#scene.session.views.read()) })}`;
    return url.href;
  }

  #openLink(): void {
    const fragment = readFragment();
    const [json, leaderId, kiosk, name] = ["view", "follow", "kiosk", "name"].map((field) => fragment.get(field));
    const view = json ? viewFromJson(json) : undefined;
    const follow = leaderId && LISTED_ID.test(leaderId) ? leaderId : undefined;
    this.isLinkDamaged.value = Boolean((json && !view) || (leaderId && !follow));
    if (name) this.#scene.session.link.identity.rename(name);
    changeFragment({ name: undefined });
    this.#apply({ view, follow, kiosk: kiosk !== null && !/^(0|false|no|off)$/i.test(kiosk) });
    this.#keepInLink();
  }

  #apply({ view, follow, kiosk }: Push): void {
    const { layout, views } = this.#scene.session;
    const following = followingOf(this.#scene);
    batch(() => {
      if (kiosk !== undefined) layout.setKiosk(kiosk);
      if (view?.camera || view?.director || view?.track) following.follow(undefined);
      if (view) views.show(view);
      if (follow !== undefined) following.follow(follow ?? undefined);
    });
  }

  #keepInLink(): void {
    const { layout, views } = this.#scene.session;
    const isKiosk = layout.kiosk.value;
    changeFragment({
      follow: followingOf(this.#scene).leaderId.value,
      kiosk: isKiosk ? "1" : undefined,
      // A console's view changes all the time, and a reload would bring back the one in the link.
      view: isKiosk ? JSON.stringify(untracked(() => views.read())) : undefined,
    });
  }
}

export const remoteControlOf = perScene((scene) => new RemoteControl(scene));
