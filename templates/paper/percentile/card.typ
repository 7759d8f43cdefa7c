#import "parts.typ": *
#show: card.with(data)

#let room = panel-width
#attributes(data, 14pt)
#difficulty(data)
#checks(data)

// Each list gets a panel of its own. If one needs more, the rest follows straight on.
#pagebreak(weak: true)
#context {
  let general = skills(data, [Skills], "General", room)
  let rest = skills(data, [Combat], "Combat", room) + skills(data, [Knowledge], "Knowledge", room)
  general
  if fits-a-panel(general) { pagebreak(weak: true) }
  rest
  if fits-a-panel(general) and fits-a-panel(rest) { pagebreak(weak: true) }
}
#derived(data, room)
