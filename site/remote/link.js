// Reads a seat's link, as tenfoot/site/remote.py writes it: #TOKEN.KEY_ID, and .SERVERS if they are not the public ones.

import PUBLIC_SERVERS from "../../src/tenfoot/site/public_servers.json";

// Returns null if the link is not whole.
export function readLink(fragment) {
  try {
    const [, token, keyId, packed] = fragment.match(/^#([\w-]{24})\.([0-9a-f]{32})(\.[\w-]*)?$/);
    return { token, keyId, servers: packed ? unpacked(packed.slice(1)) : PUBLIC_SERVERS };
  } catch {
    return null;
  }
}

function unpacked(packed) {
  const { relays, stun = [], turn = [], username, password } = JSON.parse(atob(packed.replaceAll("-", "+").replaceAll("_", "/")));
  return { relays: [...relays], stun: [...stun], turn: [...turn], username, password };
}
