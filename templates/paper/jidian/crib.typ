#import "parts.typ": *
#show: crib

#section([Initiative and defenses], aside: [highest first; secret hitches are counted])
#if data.lines == () { small[Nobody.] } else {
  line-up(
    data.lines.sorted(key: it => -it.initiative),
    data.lines.first().figures.map(it => it.label + if it.house_rule { "*" }),
    (14.5mm,) * data.lines.first().figures.len(),
    it => (strong(it.figures.first().value), ..it.figures.slice(1).map(each => each.value)),
  )
  small(house-rules(data.lines.first().figures))
}

#section([Plot hooks], aside: [tick those that you use])
#let hooked = data.lines.filter(it => it.hooks != ())
#if hooked == () { small[Nobody here has one.] } else {
  line-by-line(hooked, it => grid(
    columns: (4.5mm, 1fr), row-gutter: 0.55em,
    ..it.hooks.map(hook => (square(2.3mm), title(hook, full-width - 66mm))).flatten(),
  ))
}
