import { MtcReader } from "#formats/timecode/mtc-reader.ts";
import type { InputDriver } from "./input.ts";

let access: MIDIAccess | undefined;

function connectedPorts(): MIDIInput[] {
  return [...(access?.inputs.values() ?? [])].filter(({ state }) => state === "connected");
}

/** MIDI timecode from a MIDI port. */
export const midiInput: InputDriver = {
  isSupported: () => "requestMIDIAccess" in navigator,

  listDevices: async () => connectedPorts().map(({ id, name }) => ({ id, name: name ?? id })),

  async open(deviceId, onReport) {
    // Only full frames are system-exclusive, so running timecode can do without that permission.
    access ??= await navigator.requestMIDIAccess({ sysex: true }).catch(() => navigator.requestMIDIAccess());
    const port = connectedPorts().find(({ id }) => id === (deviceId ?? id));
    if (!port) throw new DOMException("No such MIDI port is connected.", "NotFoundError");
    await port.open();
    const reader = new MtcReader();
    const hear = ({ data, timeStamp }: MIDIMessageEvent): void => {
      const reading = data && reader.push(data, timeStamp);
      if (reading) onReport([{ reading }]);
    };
    port.addEventListener("midimessage", hear);
    return {
      isConnected: () => port.state === "connected",
      close() {
        port.removeEventListener("midimessage", hear);
        void port.close();
      },
    };
  },
};
