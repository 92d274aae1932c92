// The way to the table. The site that needs no server has another file in this one's place.

export const send = (path, options) => fetch(path, options);
