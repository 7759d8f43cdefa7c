// The pieces of a Ji Dian sheet. The data comes from characters/jidian/paper.py.
#import "../common.typ": *

#let most-boxes = 40

// In fives, to count at a glance.
#let boxes(count, side) = if count > most-boxes { write-in(1fr) } else {
  let group(five) = box(five.map(_ => square(side)).join(h(1.6pt)))
  range(count).chunks(5).map(group).join(h(6pt, weak: true))
}

#let tracks(character, side) = grid(
  columns: (auto, 1.7em, 1fr), column-gutter: 0.45em, row-gutter: 0.45em,
  align: (left + horizon, right + horizon, left + horizon),
  ..character.tracks.map(it => (
    text(weight: "bold", it.label) + if it.house_rule { [\*] },
    if it.value == "" { write-in(100%) } else { text(1.25em, weight: "bold", it.value) },
    boxes(it.boxes, side),
  )).flatten(),
)

#let house-rules(figures) = for it in figures.filter(it => it.house_rule) {
  [\* Maximum #it.label is a house rule.]
}

#let other-defenses(character) = character.other_defenses.map(it => box[#it.label *#it.value*]).join[ · ]

#let listing(figures, room, pad: 0.33em) = table(
  columns: (1fr, auto, auto), inset: (x: 0pt, y: pad), align: (horizon, horizon, right + horizon),
  stroke: (bottom: hairline),
  ..figures.map(it => (
    typed(it.label, room) + if it.aside != "" { [ ] + h(0.2em) + small(emph(it.aside)) },
    dots(it.dots),
    h(0.9em) + text(1.15em, weight: "bold", number-width: "tabular", it.value),
  )).flatten().map(table.cell.with(breakable: false)),
)

#let untrained(character) = [untrained: attribute #character.untrained]

#let skills(character, room) = {
  section([Skills], aside: untrained(character))
  if character.trained == () { small[None.] } else { listing(character.trained, room - 32mm) }
  if character.boosted != () {
    section([Bonuses without training])
    v(0.25em)
    par(leading: 0.65em, character.boosted.map(it => box[#typed(it.label, room - 8mm)~*#it.value*]).join(h(1.2em, weak: true)))
  }
}

#let title(it, room) = {
  strong(typed(it.name, room))
  if it.detail != "" { [: ] + typed(it.detail, room) }
  if it.level != "" { [ ] + small[(#typed(it.level, room))] }
  if it.waiting { [ ] + h(2pt) + tag[not yet approved] }
  if it.secret { [ ] + h(2pt) + tag(strong[SECRET]) }
  if it.note != "" { linebreak() + emph(typed(it.note, room)) }
}

#let items(heading, list, room, aside: none) = {
  section(heading, aside: aside)
  if list == () { block(inset: (y: 0.3em), small[None.]) }
  for it in list {
    // Only an entry of ordinary length is kept whole, since a longer one might not fit a page.
    let long = (it.note + it.detail + it.reminder).len() > 400 or "\n" in it.note + it.detail
    block(width: 100%, spacing: 0pt, inset: (y: 0.42em), stroke: (bottom: hairline), breakable: long, {
      title(it, room)
      block(above: 0.45em, small(typed(it.reminder, room)))
    })
  }
}

#let traits(character, room) = {
  items([Boons], character.boons, room)
  if character.talents != () { items([Talent groups], character.talents, room) }
  items([Hitches], character.hitches, room, aside: character.hitch_tally)
}

#let accounts(character, room) = {
  section([Money and points], aside: [on #character.date])
  // The line beside the purse is for pencilling in what it holds later.
  let held = write-in(22mm) + h(0.8em) + character.at("purse", default: "")
  let purse = (label: "Purse", value: held, dots: "", aside: "")
  listing((..character.accounts, ..character.balance, purse), room)
}

#let arms(character, room) = if character.arms != () {
  section[Weapons and armor]
  block(above: 0.6em, character.arms.map(((name, numbers, waits)) => {
    strong(typed(name, room)) + [ ] + small(typed(numbers, room))
    if waits { [ ] + h(2pt) + tag[not yet approved] }
  }).join[ · ])
}

#let numbers(character) = {
  tiles(character.attributes, 22pt, label-size: 1.1em)
  v(0.4em)
  halves(
    {
      section([Initiative and defenses])
      v(0.25em)
      tiles(character.combat, 16pt, stroke: 0.5pt, label-size: 0.85em)
      small(other-defenses(character))
    },
    section([Condition], aside: house-rules(character.tracks)) + v(0.25em) + tracks(character, 4.4mm),
  )
  v(0.4em)
}
