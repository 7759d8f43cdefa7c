// The pieces of a percentile sheet. The data comes from characters/percentile/paper.py.
#import "../common.typ": *

#let days = 3

#let attributes(character, size) = tiles(character.attributes + character.balance.purses, size)

#let rows(character, which) = character.balance.skills.filter(it => it.table == which)

// A blank has `spare` rows, for weapons and languages to come, and a box for every number.
#let skills(character, title, which, room, pad: 0.33em, spare: none) = {
  let rolled = which != "Knowledge"
  let ticks = range(days).map(_ => square(2.3mm)).join(h(1.4pt))
  let row(it) = (
    {
      if it.weapon { h(1em) }
      text(weight: if it.raised { "bold" } else { "regular" }, typed(it.name, room - 52mm))
      if it.aside != "" { [ ] + h(0.2em) + box(small(emph(it.aside))) }
    },
    text(1.08em, weight: if it.raised { "bold" } else { "regular" }, it.value),
    small(it.cost),
    it.xp,
    if rolled { ticks } else { dots(it.dots, size: 0.8em) },
  )
  let empty = (name: " ", weapon: false, raised: false, aside: "", value: "", cost: "", xp: "", dots: "")
  set text(number-width: "tabular")
  block(above: 0.9em, table(
    columns: (1fr, 11mm, 7mm, 14mm, 11mm),
    inset: (x, y) => (y: pad, left: if x == 0 { 0pt } else { 2pt }, right: if x == 4 { 0pt } else { 2pt }),
    align: (x, y) => (left, right, center, left, right).at(x) + if y == 0 { bottom } else { horizon },
    stroke: (x, y) => (bottom: if y == 0 { 1pt } else { hairline }, left: if y > 0 and x > (if spare == none { 2 } else { 0 }) { hairline }),
    table.header(
      caps(title, size: 1.1em, weight: "bold"),
      ..if rolled { ([chance], [cost], [xp], [days]) } else { ([level], [cost], [xp], []) }.map(small),
    ),
    ..(rows(character, which) + if spare != none { (empty,) * spare }).map(row).flatten().map(table.cell.with(breakable: false)),
  ))
}

#let valued(pairs, room) = pairs.map(((label, value)) => {
  typed(label, room - 12mm) + if value != "" { [~] + strong(value) }
}).join[, ]

#let derived(character, room) = {
  section[Other chances]
  for (heading, chances) in character.derived {
    block(width: 100%, spacing: 0pt, inset: (y: 0.36em), stroke: (bottom: hairline), {
      emph(typed(heading, room)) + [: ] + valued(chances, room)
    })
  }
}

#let difficulty(character) = block(breakable: false, above: 1.25em, {
  section([Difficulty], aside: [a house rule; round half up])
  set text(0.88em, number-width: "tabular")
  table(
    columns: (auto, auto, ..(1fr,) * character.tens.len()),
    inset: (x, y) => (y: 0.3em, right: if x < 2 { 3pt } else { 0pt }, left: 0pt),
    align: (x, y) => if x < 2 { left } else { right },
    stroke: (bottom: hairline),
    ..([Skill], [], ..character.tens).map(strong),
    ..character.difficulty.map(it => (it.label, it.times, ..it.chances)).flatten(),
  )
})

#let checks(character) = block(above: 0.7em, small[
  Roll D100, at or under the chance. On *#character.dice.low* you succeed, and roll again: within the
  plain skill is perfect, over it special. On *#character.dice.high* you fail, and roll again: over the
  skill, or 00 twice, is a fumble. A skill's first success of a game day gives 1~xp: tick it. A
  perfect always gives #character.dice.perfect_die+1.
])
