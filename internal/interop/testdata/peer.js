// @ts-check
// Checks taut's message against its own values, and answers with those.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { decodeMulti, encode } = require("@msgpack/msgpack");

/** @type {Record<string, unknown>} */
const values = {
  ints: [0, 127, 128, 65536, 2n ** 32n, 2n ** 63n - 1n, -1, -33, -129, -(2n ** 31n) - 1n, -(2n ** 63n)],
  huge: 2n ** 64n - 1n,
  floats: [0.1, 1.5, -1e300],
  text: "héllo, 世界 🙂".repeat(9),
  bytes: Uint8Array.of(0, 255),
  flag: true,
  none: null,
  byID: { 7: "seven" },
  times: [1700000000000, 1700000000500, -1250].map((ms) => new Date(ms)),
};

const options = { useBigInt64: true };
const [known, echoed] = decodeMulti(new Uint8Array(fs.readFileSync(0)), options);
assert.deepEqual(known, values);
process.stdout.write(Buffer.concat([encode(values, options), encode(echoed, options)]));
