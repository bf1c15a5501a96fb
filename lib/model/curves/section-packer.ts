import { PackBuilder } from "./pack-builder.ts";
import type { Section } from "./section-pack.ts";

/** Keys per pack. A builder doubles its buffers and copies them at the end, so large packs would waste memory. */
export const PACK_KEYS = 1 << 20;

/** Builds sections in packs of about `PACK_KEYS` keys, which bounds peak memory. */
export class SectionPacker {
  readonly #sections: Section[] = [];
  #unpacked: Array<Omit<Section, "pack">> = [];
  readonly #builder = new PackBuilder();
  #packedKeys = 0;

  get keyCount(): number {
    return this.#packedKeys + this.#builder.keyCount;
  }

  /** Returns the builder that takes this section's keys. */
  beginSection(droneId: number, isRecording = false): PackBuilder {
    if (this.#builder.keyCount >= PACK_KEYS) this.#pack();
    this.#unpacked.push({ droneId, isRecording, index: this.#builder.beginSection() });
    return this.#builder;
  }

  /** Returns the sections begun since the last call, in order, and resets the packer. */
  finish(): Section[] {
    this.#pack();
    this.#packedKeys = 0;
    return this.#sections.splice(0);
  }

  #pack(): void {
    const pack = this.#builder.build();
    for (const { droneId, isRecording, index } of this.#unpacked) {
      this.#sections.push({ droneId, isRecording, pack, index });
    }
    this.#packedKeys += this.#builder.keyCount;
    this.#unpacked = [];
    this.#builder.reset();
  }
}
