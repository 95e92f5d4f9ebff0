// Reading the engine's weight files, which are zips of NumPy arrays.

import { unzipSync } from "fflate";

/**
 * The layers of the engine's `Network`, each flat and row after row.
 * @typedef {Record<"first" | "second" | "second_bias" | "last" | "last_bias", Float32Array>} Network
 */

// An array's file has a magic word and a version, its header's length, the header, and the values.
const HEADER_LENGTH_AT = 8;
const HEADER_AT = 10;
const HALF_FLOATS_BY_ROW = "'descr': '<f2', 'fortran_order': False";

/** A finite one, from its bits. Safari 16 has no `getFloat16`. */
function halfFloat(/** @type {number} */ bits) {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const size = exponent ? (1024 + fraction) * (1 << exponent) : 2 * fraction;
  return (bits >> 15 ? -size : size) / 2 ** 25;
}

function readArray(/** @type {Uint8Array} */ file) {
  const view = new DataView(file.buffer, file.byteOffset, file.byteLength);
  const start = HEADER_AT + view.getUint16(HEADER_LENGTH_AT, true);
  const header = new TextDecoder().decode(file.subarray(HEADER_AT, start));
  if (!header.includes(HALF_FLOATS_BY_ROW)) throw new Error(`Unreadable weights: ${header}`);
  const values = new Float32Array((file.length - start) / 2);
  for (let at = 0; at < values.length; at++)
    values[at] = halfFloat(view.getUint16(start + 2 * at, true));
  return values;
}

export function readNetwork(/** @type {Uint8Array} */ file) {
  const layers = Object.entries(unzipSync(file)).map(([name, array]) => [
    name.replace(".npy", ""),
    readArray(array),
  ]);
  return /** @type {Network} */ (Object.fromEntries(layers));
}
