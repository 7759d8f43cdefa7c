#import "parts.typ": *
#show: card

#let room = panel-width
#attributes(14pt)
#difficulty()
#checks()

// Each list gets a panel of its own. If one needs more, the rest follows straight on.
#pagebreak(weak: true)
#context {
  let general = skills([Skills], "General", room)
  let rest = skills([Combat], "Combat", room) + skills([Knowledge], "Knowledge", room)
  general
  if fits-a-panel(general) { pagebreak(weak: true) }
  rest
  if fits-a-panel(general) and fits-a-panel(rest) { pagebreak(weak: true) }
}
#derived(room)
