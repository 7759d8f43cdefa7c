// The desk has one card open at a time. Giving the cards one `name` would not do: the browser would
// close the open card of a swap, which arrives before the old one has gone.
"use strict";

{
  const openCards = (part) => [...part.querySelectorAll(".desk-card[open]")];
  const showHeadOf = (card) => card.querySelector("summary").scrollIntoView({ block: "nearest" });
  let isNextCard = false;

  document.addEventListener("click", ({ target }) => {
    const card = target.closest(".desk-card > summary")?.parentElement;
    if (!card || card.open) return;
    for (const other of openCards(document)) other.open = false;
    showHeadOf(card);
  });

  // The card that is being read stays the only open one for as long as it waits.
  document.addEventListener("htmx:oobBeforeSwap", ({ detail: { target, fragment, shouldSwap } }) => {
    if (target.id !== "queue" || !shouldSwap) return;
    const [reading] = openCards(target);
    const stays = reading && fragment.querySelector(`#${reading.id}`);
    if (stays) for (const card of openCards(fragment)) card.open = card === stays;
    isNextCard = reading && !stays;
  });

  document.addEventListener("htmx:afterSettle", () => {
    if (isNextCard) openCards(document).forEach(showHeadOf);
    isNextCard = false;
  });
}
