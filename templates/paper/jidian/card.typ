#import "parts.typ": *
#show: card.with(data)

#let room = panel-width
#tiles(data.attributes, 18pt)
#section[Initiative and defenses]
#v(0.25em)
#tiles(data.combat, 14pt, stroke: 0.5pt, label-size: 0.85em)
#small(other-defenses(data))
#section([Condition], aside: house-rules(data.tracks))
#v(0.25em)
#tracks(data, 4.6mm)

// Skills and traits each get a panel of their own. If one needs more, the rest follows straight on.
#pagebreak(weak: true)
#context {
  skills(data, room)
  if fits-a-panel(skills(data, room)) { pagebreak(weak: true) }
  traits(data, room)
  if fits-a-panel(skills(data, room)) and fits-a-panel(traits(data, room)) { pagebreak(weak: true) }
}
#accounts(data, room)
#arms(data, room)
