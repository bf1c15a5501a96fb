import type { VenueMap } from "#contract/api/map-schemas.ts";
import { commonStrings } from "#ui/language/common-strings.ts";
import type { DrapedMaps } from "./draped-maps.ts";
import type { MapGround, MapHost } from "./map-host.ts";

export function imageryOf(venue: { maps: VenueMap[] } | undefined): VenueMap[] {
  return venue?.maps.filter(({ heightEncoding }) => heightEncoding === null) ?? [];
}

/** The venue's imagery in one viewport. The code that draws it is loaded when a site first has some. */
export class MapLayer {
  readonly #host: MapHost;
  readonly #ground: MapGround;
  #maps: VenueMap[] = [];
  #draped: DrapedMaps | undefined;
  #importing: Promise<void> | undefined;

  constructor(host: MapHost, ground: MapGround) {
    this.#host = host;
    this.#ground = ground;
  }

  /** Later maps lie on top. */
  show(maps: VenueMap[]): void {
    this.#maps = maps;
    if (this.#draped) this.#draped.show(maps);
    else if (maps.length > 0) this.#importing ??= this.#import();
  }

  update(nowMs: number): boolean {
    return this.#draped?.update(nowMs) ?? false;
  }

  /** Resolves when what the camera needs is drawn, or has failed. */
  async loaded(): Promise<void> {
    await this.#importing;
    await this.#draped?.loaded();
  }

  async #import(): Promise<void> {
    const name = this.#maps[0].name;
    try {
      const { DrapedMaps } = await import("./draped-maps.ts");
      this.#draped = new DrapedMaps(this.#host, this.#ground);
      this.#draped.show(this.#maps);
    } catch (error) {
      console.warn(error);
      this.#host.say("maps", { name, text: () => commonStrings().notLoaded });
    }
  }
}
