// Where this copy of the site is. Two copies on one host share nothing, as each name here has its own path in it.

// The folder with index.html in it. bundle.js defines THIS_SCRIPT and UP_TO_SITE for each script that it makes.
export const SITE = new URL(UP_TO_SITE, THIS_SCRIPT);
// The table's own paths follow this.
export const TABLE = `${SITE.href}table`;

export const nameOf = (what) => `tenfoot ${SITE.pathname} ${what}`;
