"""The host in a browser. It runs under Pyodide, in a worker of the page."""
