#import "parts.typ": *
#show: crib

#section([At a glance], aside: [for rolls that the player doesn't see])
#if data.lines == () { small[Nobody.] } else {
  let labels = data.lines.first().figures.map(it => it.first())
  line-up(
    data.lines,
    labels,
    labels.map(it => if it.len() > 3 { 20mm } else { 10mm }),
    it => it.figures.map(each => each.last()),
  )
  section([Raised skills], aside: [best first, then knowledge levels; the rest are at their base])
  line-by-line(data.lines, it => if it.raised == () { small[None.] } else {
    valued(it.raised, full-width - 60mm)
  })
}
