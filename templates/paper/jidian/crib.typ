#import "parts.typ": *
#show: pages.with(
  title: "Staff crib",
  staff: true,
  running: [Staff crib · made #data.date for #typed(data.reader, 120mm)],
)

#masthead(eyebrow, [Staff crib], data.date)
#font-warning
#for warning in data.warnings { notice(strong(typed(warning, full-width - 3mm))) }

#let who(it, room) = strong(typed(it.name, room)) + [ ] + small(typed(it.player, room))

#section([Initiative and defenses], aside: [highest first; secret hitches are counted])
#if data.lines == () { small[Nobody.] } else {
  let labels = data.lines.first().figures.map(it => it.label + if it.house_rule { "*" })
  table(
    columns: (1fr, ..(14.5mm,) * labels.len()),
    align: (x, y) => (if x == 0 { left } else { center }) + (if y == 0 { bottom } else { horizon }),
    inset: (x: 2pt, y: 0.42em),
    stroke: (x, y) => (bottom: if y == 0 { 0.7pt } else { hairline }),
    fill: (x, y) => if y > 0 and calc.even(y) { luma(95%) },
    table.header(..("Character", ..labels).map(it => text(0.85em, weight: "bold", it))),
    ..data.lines.sorted(key: it => -it.initiative).map(it => (
      who(it, full-width - 14.5mm * labels.len() - 2mm),
      strong(it.figures.first().value),
      ..it.figures.slice(1).map(each => each.value),
    )).flatten().map(table.cell.with(breakable: false)),
  )
  small(house-rules(data.lines.first().figures))
}

#section([Plot hooks], aside: [tick those that you use])
#let hooked = data.lines.filter(it => it.hooks != ())
#if hooked == () { small[Nobody here has one.] } else {
  table(
    columns: (58mm, 1fr), inset: (x: 2pt, y: 0.5em), stroke: (bottom: hairline),
    ..hooked.map(it => (
      who(it, 56mm),
      grid(
        columns: (4.5mm, 1fr), row-gutter: 0.55em,
        ..it.hooks.map(hook => (square(2.3mm), title(hook, full-width - 66mm))).flatten(),
      ),
    )).flatten(),
  )
}
