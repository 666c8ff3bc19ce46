"""What runs inside the browser, under Pyodide. `static/worker.js` calls `_page`."""
