#import "parts.typ": *
#show: blank

#let pad = 0.48em
#attributes(data, 20pt)
#halves(
  {
    skills(data, [Skills], "General", half, pad: pad, spare: 0)
    difficulty(data)
  },
  {
    skills(data, [Combat], "Combat", half, pad: pad, spare: 5)
    skills(data, [Knowledge], "Knowledge", half, pad: pad, spare: 3)
    checks(data)
  },
)
#block(above: 0.9em, small[
  *Base:* a slash means the average. *A weapon* adds to its group. *A language* costs #data.language.cost, and a native one
  starts at #data.language.native. *A raise adds:*
  #data.increments.map(((band, roll)) => box[#roll at #band]).join[, ].
])
