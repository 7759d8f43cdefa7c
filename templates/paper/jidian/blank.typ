#import "parts.typ": *
#show: blank

#let lines(count, body: none) = stack(..(
  block(width: 100%, height: pencil-gap, inset: (bottom: 1.5mm), stroke: (bottom: hairline), align(bottom, body)),
) * count)

#numbers(data)
#halves(
  {
    section([Skills], aside: untrained(data))
    let total = box(width: 8mm, height: 4mm, stroke: 0.5pt, radius: 1pt, baseline: 0.7mm)
    lines(17, body: h(1fr) + dots(data.skill_dots, size: 1.5em) + h(2mm) + total)
  },
  {
    section[Boons and talent groups]
    lines(6)
    section[Hitches]
    lines(5)
    section[Money and points]
    for label in ([Monthly income], [Purse], [XP unspent]) { block(spacing: 0pt, lines(1, body: label)) }
  },
)
