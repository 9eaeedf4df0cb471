// Addresses that carry data. Reading them is the engine's job.

/** Even if a chat has escaped the mark, or broken it across lines. @param {string} hash */
export const carriesData = (hash) =>
  hash
    .replace(/%(25)*3d/i, "=")
    .replace(/%(25)*[0-9a-f]{2}|[^\w#=-]/gi, "")
    .startsWith("#data=");
