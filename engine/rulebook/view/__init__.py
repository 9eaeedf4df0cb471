"""HTML for tools, tables and results. The same code runs at build time and in the browser."""
