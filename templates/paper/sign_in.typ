#import "common.typ": *
#set document(title: "Sign-in list", date: none)
#show: pages.with(running: [Sign-in list · made #data.date], size: 10pt)

#let spare-rows = 6
#let row(player, name, paper-code) = (
  square(3.8mm), strong(typed(player, 38mm)), typed(name, 42mm), code(paper-code), none, none,
)

#masthead(data.campaign, [Sign-in list])[Game of #if data.day == "" { write-in(45mm) } else { data.day }]
#if data.part != "" { block(strong(typed(data.part, full-width))) }
#font-warning(data)
#small[A sheet is current if it carries the code beside its name.]
#table(
  columns: (8mm, 42mm, 46mm, 23mm, 1fr, 18mm),
  align: horizon,
  inset: (x: 4pt, y: 1.6mm),
  stroke: (x, y) => (bottom: if y == 0 { 1pt } else { hairline }, left: if x > 3 { hairline }),
  table.header(..([In], [Player], [Character], [Code], [Signature], [Bonus]).map(caps)),
  ..(data.lines.map(it => row(it.player, it.name, it.code)) + (row("", "", ""),) * spare-rows)
    .flatten().map(table.cell.with(breakable: false)),
)
