// How a phone knows the referee from another player who has the same link.
//
// The referee signs the fingerprint of their own end of the connection. The browser has already checked that the
// other end holds that certificate, so a signature is of no use on any other connection, and nobody can sit between.

const CURVE = { name: "ECDSA", namedCurve: "P-256" };
const SIGNATURE = { name: "ECDSA", hash: "SHA-256" };
const KEY_ID_BYTES = 16;

const bytesOf = (text) => new TextEncoder().encode(text);

async function idOf({ x, y }) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytesOf(JSON.stringify([x, y]))));
  return Array.from(digest.slice(0, KEY_ID_BYTES), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// All of them, as a description may list several, and any might be the one in use.
function fingerprintsIn({ sdp }) {
  const lines = sdp.toLowerCase().match(/fingerprint:.*/g);
  return bytesOf([...new Set(lines)].sort().join("\n"));
}

// Both are text, for the campaign to keep. Only the id goes in a link.
export async function newKey() {
  const { privateKey } = await crypto.subtle.generateKey(CURVE, true, ["sign"]);
  const key = await crypto.subtle.exportKey("jwk", privateKey);
  return { keyId: await idOf(key), signingKey: JSON.stringify(key) };
}

export async function proofFor(connection, signingKey) {
  const key = JSON.parse(signingKey);
  const privateKey = await crypto.subtle.importKey("jwk", key, CURVE, false, ["sign"]);
  const signature = await crypto.subtle.sign(SIGNATURE, privateKey, fingerprintsIn(connection.localDescription));
  return { x: key.x, y: key.y, signature: [...new Uint8Array(signature)] };
}

// The proof may be anything at all.
export async function isReferee(connection, keyId, proof) {
  try {
    const { x, y, signature } = proof;
    if ((await idOf({ x, y })) !== keyId) return false;
    const publicKey = await crypto.subtle.importKey("jwk", { kty: "EC", crv: CURVE.namedCurve, x, y }, CURVE, false, ["verify"]);
    return await crypto.subtle.verify(SIGNATURE, publicKey, Uint8Array.from(signature), fingerprintsIn(connection.remoteDescription));
  } catch {
    return false;
  }
}
