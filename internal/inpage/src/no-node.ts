// Stands in for a module of Node's that a bundled library asks for only outside a browser.

export {};
