// A token that switches on Chrome's own WebMCP for one site, signed with a key that only the test's browser trusts.

import { generateKeyPairSync, sign } from "node:crypto";

const { publicKey, privateKey } = generateKeyPairSync("ed25519");
const rawKey = Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url");

export const TRUST_TOKENS = `--origin-trial-public-key=${rawKey.toString("base64")}`;

/** A token is its version, a signature, and then its payload's length and its payload. */
export function tokenFor(origin) {
  const payload = Buffer.from(JSON.stringify({ origin, feature: "WebMCP", expiry: 2 ** 31 - 1 }));
  const [version, length] = [Buffer.of(3), Buffer.alloc(4)];
  length.writeUInt32BE(payload.length);
  const signature = sign(null, Buffer.concat([version, length, payload]), privateKey);
  return Buffer.concat([version, signature, length, payload]).toString("base64");
}
