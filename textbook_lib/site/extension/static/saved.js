// What a reader keeps in this browser: one entry for each thing, so that two tabs seldom collide.
// The format is released (docs/students.md), and tests/stored/browser_v1 has a sample.
"use strict";

window.Saved = (() => {
  const VERSION = 1;
  // The site's own path tells it from other courses on the host.
  const space = `textbook:${new URL("..", document.currentScript.src).pathname}:`;

  function entry(key) {
    try { return JSON.parse(localStorage.getItem(space + key)); } catch { return null; }
  }

  return {
    get: (key) => (entry(key)?.version === VERSION ? entry(key).value : null),
    // Says whether it was stored. What a later version stored is left alone. Null removes.
    set(key, value) {
      if (entry(key)?.version > VERSION) return false;
      try {
        if (value === null) localStorage.removeItem(space + key);
        else localStorage.setItem(space + key, JSON.stringify({ version: VERSION, value }));
        return true;
      } catch { return false; }
    },
    keys(start) {
      try {
        return Object.keys(localStorage).filter((key) => key.startsWith(space + start))
          .map((key) => key.slice(space.length)).sort();
      } catch { return []; }
    },
    // Calls back with each key that another tab changes.
    watch: (changed) => addEventListener("storage", ({ key }) => {
      if (key?.startsWith(space)) changed(key.slice(space.length));
    }),
  };
})();
