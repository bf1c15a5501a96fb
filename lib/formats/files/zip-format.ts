// The constants that reading and writing a ZIP share.

export const SIGNATURES = {
  localHeader: 0x04034b50,
  dataDescriptor: 0x08074b50,
  centralHeader: 0x02014b50,
  end64: 0x06064b50,
  locator: 0x07064b50,
  end: 0x06054b50,
};
export const FLAGS = { encrypted: 0x1, dataDescriptor: 0x8, utf8Name: 0x800 };
export const METHODS = { stored: 0, deflated: 8 };
export const ZIP64_FIELD = 1;
/** In a field of 16 or 32 bits, these mean that the value is in the ZIP64 field or record. */
export const MAX_16 = 0xffff;
export const MAX_32 = 0xffffffff;
