#import "parts.typ": *
#show: blank

#let pad = 0.48em
#attributes(20pt)
#halves(
  {
    skills([Skills], "General", half, pad: pad, spare: 0)
    difficulty()
  },
  {
    skills([Combat], "Combat", half, pad: pad, spare: 5)
    skills([Knowledge], "Knowledge", half, pad: pad, spare: 3)
    checks()
  },
)
#block(above: 0.9em, small[
  *Base:* a slash means the average. *A weapon* adds to its group. *A language* costs #data.language.cost, and a native one
  starts at #data.language.native. *A raise adds:*
  #data.increments.map(((band, roll)) => box[#roll at #band]).join[, ].
])
