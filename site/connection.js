// Takes the place of the table's static/connection.js.

import { connect } from "./channel.js";

export const send = connect();
