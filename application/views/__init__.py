"""A board in words and plain JSON, for the page that shows it. `assets/board/types.js` has the shapes."""
