// The site's own parts, for a test to put together as a program with a seat's link, or as a table that is not Tenfoot's.

import { Line } from "../../site/remote/line.js";
import { readLink } from "../../site/remote/link.js";
import { Relays } from "../../site/remote/relays.js";
import { SeatRoom } from "../../site/remote/seat_room.js";
import { newKey, proofFor } from "../../site/remote/signature.js";

const lines = {};

window.kit = {
  Relays,
  SeatRoom,
  newKey,
  proofFor,
  readLink,
  lineFor: (link) => (lines[link] ??= new Line(readLink(new URL(link).hash), () => {})),
};
