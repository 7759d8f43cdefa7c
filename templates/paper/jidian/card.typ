// Quarter-size panels, which characters/paper/binding.py lays four to a side.
#import "parts.typ": *

#let edge = 8mm
#let (top, foot) = (if data.staff_copy { 14mm } else { edge }, 12mm)
#let room = leaf-width / 2 - 2 * edge
#show: pages.with(
  title: data.name,
  staff: data.staff_copy,
  running: data.code,
  size: 9.2pt,
  width: leaf-width / 2,
  height: leaf-height / 2,
  margin: (x: edge, top: top, bottom: foot),
  background: rect(width: 100%, height: 100%, stroke: (paint: luma(60%), thickness: 0.4pt, dash: "dashed")),
)

#let beside-qr = room - 33mm
#banner(grid(
  columns: (1fr, auto), column-gutter: 3mm,
  {
    caps(typed(eyebrow, beside-qr), size: 0.9em)
    block(above: 1em, below: 0.9em, name(18pt, beside-qr))
    v(0.4em)
    seal()
  },
  qr(20mm),
))
#if data.concept != "" { block(below: 0.9em, emph(typed(data.concept, room))) }
#tiles(data.attributes, 18pt)
#section[Initiative and defenses]
#v(0.25em)
#tiles(data.combat, 14pt, stroke: 0.5pt, label-size: 0.85em)
#small(other-defenses())
#section([Condition], aside: house-rules(data.tracks))
#v(0.25em)
#tracks(4.6mm)

// Skills and traits each get a panel of their own. If one needs more, the rest follows straight on.
#pagebreak(weak: true)
#context {
  let fits(part) = measure(part, width: room).height < leaf-height / 2 - top - foot
  skills(room)
  if fits(skills(room)) { pagebreak(weak: true) }
  traits(room)
  if fits(skills(room)) and fits(traits(room)) { pagebreak(weak: true) }
}
#accounts(room)
#story(room, heading => heading in kit)
#notices(room - 3mm)
#ruled-rest[At the game]
