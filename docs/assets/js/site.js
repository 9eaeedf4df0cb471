// Where the site is. Shared by the page and both workers, so it touches no document.

export const assets = new URL(import.meta.url.replace(/(.*\/)js\/.*/, "$1"));
export const root = new URL("../../", assets);
export const edition = assets.pathname.split("/").at(-2);

/** Other sites share a github.io origin, so every key and cache of ours carries our path. */
export const namespace = `rulebook:${root.pathname}`;
