// How much memory a thread may take for one file, so that no file can exhaust the process that runs the stage.

import { readFileSync } from "node:fs";
import { totalmem } from "node:os";
import { getHeapStatistics } from "node:v8";
import { runtimeMessages } from "#contract/messages/runtime.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";

const MIB = 2 ** 20;
const THREAD_MEMORY = { share: 1 / 4, leastMib: 256, mostMib: 4096 };
/** What V8 takes for an object or a list, and for each value in one. */
const PARSED_BYTES = { container: 64, value: 24 };
const [QUOTE, BACKSLASH, COMMA, COLON, BRACKET, BRACE] = Buffer.from('"\\,:[{');
const OUT_OF_MEMORY_CODES = ["ERR_WORKER_OUT_OF_MEMORY", "ERR_STRING_TOO_LONG", "ERR_MEMORY_ALLOCATION_FAILED"];
/** V8 throws a plain RangeError with no code. thread.test.ts provokes it. */
const ALLOCATION_FAILED = /^Array buffer allocation failed/;

export function isOutOfMemory(error: unknown): boolean {
  const { code, message } = Object(error);
  return OUT_OF_MEMORY_CODES.includes(code) || ALLOCATION_FAILED.test(message);
}

/** A quarter of what the machine, the container or `ulimit` allows: for objects, and as much again for typed arrays. */
export function threadMemoryMib(): number {
  const allowedBytes = Math.min(totalmem(), process.constrainedMemory() || Infinity, ...processLimitsBytes());
  const { share, leastMib, mostMib } = THREAD_MEMORY;
  return Math.min(Math.max(Math.floor((allowedBytes * share) / MIB), leastMib), mostMib);
}

/** Only Linux enforces these, and only it has the file. */
function processLimitsBytes(): number[] {
  try {
    const limits = readFileSync("/proc/self/limits", "latin1");
    return Array.from(limits.matchAll(/^Max (?:data size|address space) +(\d+)/gm), ([, bytes]) => Number(bytes));
  } catch {
    return [];
  }
}

/** A thread's limit does not cover typed arrays. A reader that gathers them calls what this returns as it goes. */
export function arrayMemoryCheck(): () => void {
  const limitBytes = threadMemoryMib() * MIB;
  return () => {
    if (getHeapStatistics().external_memory > limitBytes) throw new RequestFailure(413, runtimeMessages.outOfMemory());
  };
}

/** What this thread may still take for objects, less what the garbage collector needs to work in. */
function heapRoomBytes(): number {
  const { heap_size_limit: limitBytes, used_heap_size: usedBytes } = getHeapStatistics();
  return (limitBytes - usedBytes) * 0.75;
}

/**
 * Whether `JSON.parse` has room for a text, and would take no more than `mostBytes`. It cannot be interrupted, so at a
 * thread's limit it would end the whole process.
 */
export function hasRoomToParse(json: string, mostBytes = Infinity): boolean {
  if (json.length < MIB) return true;
  let roomBytes = Math.min(mostBytes, heapRoomBytes());
  if (json.length * PARSED_BYTES.container < roomBytes) return true;
  for (let at = 0; at < json.length && roomBytes > 0; at++) {
    const code = json.charCodeAt(at);
    if (code === COMMA || code === COLON) roomBytes -= PARSED_BYTES.value;
    else if (code === BRACKET || code === BRACE) roomBytes -= PARSED_BYTES.container;
    else if (code === QUOTE) {
      const start = at++;
      while (at < json.length && json.charCodeAt(at) !== QUOTE) at += json.charCodeAt(at) === BACKSLASH ? 2 : 1;
      roomBytes -= at - start;
    }
  }
  return roomBytes > 0;
}
