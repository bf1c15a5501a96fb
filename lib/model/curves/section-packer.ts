import { PackBuilder } from "./pack-builder.ts";
import type { Section } from "./section-pack.ts";

/** A builder doubles as it grows and copies when it ends, which is cheap only while a pack is of modest size. */
export const PACK_KEYS = 1 << 20;

/** Makes any number of sections, in as many packs as it takes for memory to stay close to the size of the keys. */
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

  /** Those begun since the last call, in that order. The packer can then be used afresh. */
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
