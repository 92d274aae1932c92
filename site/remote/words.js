// Why a phone is not at the table: a heading, and what to try.

export const REASONS = {
  looking: ["Looking for the table…", ""],
  connecting: ["Connecting to the table…", ""],
  nobody: [
    "The referee’s tab is not open",
    "Ask them to open Tenfoot, and to look at its Seats page. If it is open there, your link may have been replaced. This page keeps trying.",
  ],
  "no relay": [
    "No relay can be reached",
    "Relays introduce your phone to the referee’s browser. Check that you are online, or try another network. This page keeps trying.",
  ],
  "no route": [
    "The table is open, but no route to it was found",
    "Try another network: Wi-Fi in place of mobile data, or the other way round, with no VPN. If that fails, the referee can set a TURN server on the Seats page.",
  ],
  "other version": [
    "You and the referee have different versions of Tenfoot",
    "Reload this page. If this comes back, ask the referee to look at the Seats page.",
  ],
  shut: ["This link no longer opens the table", "The referee has revoked or replaced it, or opened another campaign. Ask them for your seat’s link."],
  "broken link": ["This link is not whole", "Part of it was lost on the way. Ask the referee to send it again, or scan their code."],
  unfit: ["This browser cannot join", "It needs a browser from 2023 or later with WebRTC switched on, and an address that begins with https."],
};
