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

// A table that fits its place needs no region of its own: it scrolls with the page, and its header still stays in view.
const watcher = new ResizeObserver((changes) => {
  // Changing the layout inside the observer's own call would set it off again.
  requestAnimationFrame(() => {
    for (const { target: place } of changes) {
      const region = place.querySelector(".table-scroll");
      const fits = region.firstElementChild.offsetWidth <= place.offsetWidth;
      region.classList.toggle("fits", fits);
      region.classList.toggle("wide", !fits);
    }
  });
});
document.querySelectorAll(".table:has(.table-scroll)").forEach((place) => watcher.observe(place));
