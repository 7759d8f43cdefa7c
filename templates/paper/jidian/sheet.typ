#import "parts.typ": *
#show: pages.with(
  title: data.name,
  staff: data.staff_copy,
  running: (typed(data.name, 150mm), ..if data.code != "" { (data.code,) }, [printed #data.date]).join[ · ],
)

#let room = full-width - 42mm
#banner(grid(
  columns: (1fr, auto), column-gutter: 6mm,
  {
    caps(typed(eyebrow, room))
    block(above: 1.1em, below: 0.9em, name(28pt, room))
    if data.concept != "" { text(1.1em, emph(typed(data.concept, room))) }
    block(above: 0.8em, grid(
      columns: (1fr, auto), align: bottom, column-gutter: 3mm,
      caps[Player] + h(0.6em) + if data.player == "" { write-in(55mm) } else {
        text(1.1em, weight: "bold", typed(data.player, room - 35mm))
      },
      seal,
    ))
  },
  qr(22mm),
))
#notices(full-width - 3mm)
#numbers
#halves(skills(half), traits(half) + accounts(half))
#story(full-width)
#ruled-rest[At the game]
