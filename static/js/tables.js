// A long table scrolls inside its own region. Bring all of that region on screen once the reader starts down it.
document.addEventListener(
  "scroll",
  ({ target }) => {
    if (target.matches?.(".table-scroll") && target.scrollTop > 0) {
      target.scrollIntoView({ block: "nearest", behavior: "smooth" });
    }
  },
  { capture: true, passive: true },
);
