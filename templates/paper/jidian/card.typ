// Quarter-size panels, which characters/paper/binding.py lays four to a side.
#import "parts.typ": *

#let edge = 8mm
#let room = leaf-width / 2 - 2 * edge
#show: pages.with(
  title: data.name,
  staff: data.staff_copy,
  running: data.code,
  size: 8.5pt,
  width: leaf-width / 2,
  height: leaf-height / 2,
  margin: (x: edge, top: if data.staff_copy { 14mm } else { edge }, bottom: 12mm),
  background: rect(width: 100%, height: 100%, stroke: (paint: luma(60%), thickness: 0.4pt, dash: "dashed")),
)

#let beside-qr = room - 33mm
#banner(grid(
  columns: (1fr, auto), column-gutter: 3mm,
  {
    caps(typed(eyebrow, beside-qr), size: 0.9em)
    block(above: 1em, below: 0.9em, name(18pt, beside-qr))
    seal
  },
  qr(20mm),
))
#if data.concept != "" { block(below: 0.9em, emph(typed(data.concept, room))) }
#tiles(data.attributes, 18pt)
#section[Initiative and defenses]
#v(0.25em)
#tiles(data.combat, 14pt, stroke: 0.5pt, label-size: 0.8em)
#small(other-defenses)
#section([Condition], aside: house-rules)
#v(0.25em)
#tracks(4.4mm)

#pagebreak(weak: true)
#skills(room)
// The inside is skills on the left and traits on the right, unless the skills need more room.
#context if here().page() == 2 { pagebreak(weak: true) }
#traits(room)
#context if here().page() == 3 { pagebreak(weak: true) }
#accounts(room)
#story(room, only: ("Handedness", "Gear"))
#notices(room - 3mm)
#ruled-rest[At the game]
