// Chance against difficulty, as a row of bars.
"use strict";

function drawChart(svg, tables, { total, difficulty }) {
  const [width, floor, tallest] = [22, 58, 56];
  const bars = tables.odds.length;
  // The stretch where the odds move, slid along if the difficulty lies outside it.
  const easiest = Math.max(0, total - (tables.lowest_net + bars - 1));
  const first = Math.max(difficulty - bars + 1, Math.min(easiest, difficulty));
  const shape = (name, attributes, text = "") => {
    const made = document.createElementNS(svg.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    made.textContent = text;
    return made;
  };
  const said = [];
  svg.replaceChildren(...tables.odds.map((_, place) => {
    const at = first + place;
    const { wins, chance } = sums.odds(tables, { total, difficulty: at });
    const height = (tallest * wins) / tables.rolls;
    const bar = shape("g", { class: at === difficulty ? "chosen" : "" });
    said.push(`${at}: ${chance}`);
    bar.append(
      shape("title", {}, `Difficulty ${at}: ${chance}`),
      shape("rect", { x: place * width + 2, y: floor - height, width: width - 4, height, rx: 1 }),
      shape("text", { x: (place + 0.5) * width, y: floor + 12 }, minus(at)),
    );
    return bar;
  }));
  svg.setAttribute("aria-label", `Chance at each difficulty. ${said.join(", ")}`);
}
