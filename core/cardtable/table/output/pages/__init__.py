"""What a table sends to the browser pages that are open on it. `client/types.js` describes the JSON."""
