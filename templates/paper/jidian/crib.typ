#import "parts.typ": *
#show: crib

#let cue(it) = {
  strong(typed(it.name, full-width - 66mm))
  if it.words != "" { [: ] + typed(it.words, full-width - 66mm) }
  if it.waiting { [ ] + h(2pt) + tag[not yet approved] }
  if it.secret { [ ] + h(2pt) + tag(strong[SECRET]) }
}

#let cues(rolls: false, otherwise) = {
  let wanted(line) = line.cues.filter(it => it.is_roll == rolls)
  let lines = data.lines.filter(it => wanted(it) != ())
  if lines == () { small(otherwise) } else {
    line-by-line(lines, it => grid(
      columns: (4.5mm, 1fr), row-gutter: 0.55em,
      ..wanted(it).map(each => (square(2.3mm), cue(each))).flatten(),
    ))
  }
}

#section([Rolls before the game], aside: [tick each as it is made])
#cues(rolls: true)[Nobody here must roll.]

#section([Plot hooks], aside: [tick those that you use])
#cues[Nobody here has one.]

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
