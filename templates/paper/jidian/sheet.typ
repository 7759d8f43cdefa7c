#import "parts.typ": *
#show: pages.with(
  title: data.name,
  staff: data.staff_copy,
  running: typed((data.name, data.code, "printed " + data.date).filter(it => it != "").join(" · "), 150mm),
)

#let room = full-width - 42mm
#banner(grid(
  columns: (1fr, auto), column-gutter: 6mm,
  {
    caps(typed(eyebrow, room))
    block(above: 1.1em, below: 1.05em, name(28pt, room))
    if data.concept != "" { text(1.1em, emph(typed(data.concept, room))) }
    block(above: 0.8em, grid(
      columns: (1fr, auto), align: bottom, column-gutter: 3mm,
      caps[Player] + h(0.6em) + if data.player == "" { write-in(55mm) } else {
        text(1.1em, weight: "bold", typed(data.player, room - 35mm))
      },
      seal(),
    ))
  },
  qr(22mm),
))
#notices(full-width - 3mm)
#numbers()
// Money and gear go under the column that looks shorter. Measuring both would take twice as long.
#{
  let skill-lines = data.trained.len() + data.boosted.len() * 0.7
  let trait-lines = 4 + 2.7 * (data.boons + data.talents + data.hitches).len()
  let (left, right) = (skills(half), traits(half))
  let rest = accounts(half) + story(half, heading => heading in kit)
  if skill-lines < trait-lines {
    halves(left + rest, right)
  } else {
    halves(left, right + rest)
  }
}
#story(full-width, heading => heading not in kit)
#ruled-rest[At the game]
