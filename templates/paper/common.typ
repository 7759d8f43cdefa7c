// What every printed page shares. Users' text arrives as strings, which typst never interprets.
#let data = json(bytes(sys.inputs.data))

// The first comes with typst. The rest are for Chinese: the machine's own, or else the one in fonts/.
#let faces = ("Libertinus Serif", "Noto Serif CJK SC", "Noto Sans CJK SC", "Hitchpost Han")
#let (leaf-width, leaf-height) = (letter: (8.5in, 11in), a4: (210mm, 297mm)).at(
  data.at("size", default: "a4"),
)
#let margin = 13mm
#let full-width = leaf-width - 2 * margin
#let soft = luma(18%)
#let hairline = 0.4pt + luma(55%)

// A user's text. A word wider than `room` may break anywhere; Chinese breaks by its own rules.
#let chinese = regex("[\u{3000}-\u{9fff}]")
#let typed(string, room, size: 11pt) = {
  let broken(it) = it.clusters().map(c => if chinese in c { c } else { c + box() }).join()
  let word(it) = if it.len() * size <= room { it } else {
    context if measure(it).width <= room { it } else { broken(it) }
  }
  string.split("\n").map(line => line.split(" ").map(word).join(" ")).join(linebreak())
}

#let caps(body, size: 1em, ..style) = text(size: size, tracking: 0.06em, ..style, smallcaps(body))
#let small(body) = text(size: 0.88em, fill: soft, body)
#let tag(body) = box(stroke: 0.5pt, inset: (x: 2pt), outset: (y: 2pt), text(0.8em, body))
#let code(it) = text(weight: "bold", tracking: 0.06em, ligatures: false, kerning: false, it)
#let write-in(width) = box(width: width, height: 0.7em, stroke: (bottom: 0.5pt), outset: (y: 1.5pt))
#let square(side) = box(width: side, height: side, stroke: 0.7pt, radius: 1pt)

#let section(title, aside: none) = block(
  width: 100%, above: 1.25em, below: 0.35em, inset: (bottom: 0.35em), stroke: (bottom: 1pt),
  sticky: true, caps(title, size: 1.1em, weight: "bold") + h(1fr) + small(aside),
)

// Lines to pencil on, down whatever is left of the page.
#let ruled-rest(title, gap: 6.5mm) = block(height: 1fr, width: 100%, layout(room => {
  let count = int((room.height - 8mm) / gap)
  if count > 1 {
    v(2mm)
    section(title)
    stack(..(block(width: 100%, height: gap, stroke: (bottom: hairline)),) * count)
  }
}))

#let notice(body) = block(width: 100%, stroke: (left: 2pt), inset: (left: 5pt, y: 2pt), small(body))
#let font-warning = if data.at("font_warning", default: "") != "" { notice(data.font_warning) }

#let staff-band = block(
  width: 100%, fill: black, inset: 3.5pt,
  align(center, text(8pt, white, weight: "bold", tracking: 0.06em)[STAFF COPY · NOT FOR PLAYERS]),
)

// `running` stands at the foot of every page, so that a loose leaf finds its way back.
#let pages(title: "", running: none, staff: false, size: 9.5pt, ..layout, body) = {
  set document(title: title, date: none)
  set text(font: faces, size: size, number-type: "lining", hyphenate: false)
  set par(leading: 0.5em, spacing: 0.7em)
  set table(stroke: none)
  set page(
    width: leaf-width, height: leaf-height,
    margin: (x: margin, top: if staff { 17mm } else { margin }, bottom: 16mm),
    header: if staff { staff-band },
    footer-descent: 20%,
    footer: context text(7.5pt, soft, grid(
      columns: (1fr, auto), column-gutter: 1em, running, counter(page).display("1 / 1", both: true),
    )),
    ..layout,
  )
  body
}

#let masthead(eyebrow, title, aside) = block(
  width: 100%, inset: (bottom: 6pt), stroke: (bottom: 1.6pt),
  {
    caps(typed(eyebrow, full-width))
    block(above: 8pt, text(22pt, weight: "bold", title) + h(1fr) + aside)
  },
)

// What follows is for a character's own papers, in any game.
#let eyebrow = ("game", "campaign").map(it => data.at(it, default: "")).filter(it => it != "").dedup().join(" · ")

#let dots(rating, size: 1.15em) = text(size, tracking: 0.08em, top-edge: "x-height", rating)

#let seal() = if data.stamp != "" {
  let word = caps(data.stamp, weight: "bold", size: 1.05em)
  if data.stamp in ("Approved", "Finished") {
    rotate(-4deg, box(stroke: 1.2pt, inset: 1.6pt, radius: 3pt,
      box(stroke: 0.5pt, inset: (x: 6pt, y: 4pt), radius: 2pt, word)))
  } else {
    box(stroke: (thickness: 0.8pt, dash: "dashed"), inset: (x: 6pt, y: 4pt), radius: 3pt, word)
  }
}

#let qr(side) = if data.qr != "" {
  align(center, stack(spacing: 2.4mm, image(bytes(data.qr), width: side), code(data.code)))
}

// Smaller as it gets longer, so that no name takes over the page.
#let name(size, room) = text(
  size * if data.name.clusters().len() > 28 { 0.62 } else { 1 },
  weight: "bold", typed(data.name, room, size: size),
)

#let notices(room) = {
  for (words, reason) in data.at("exceptions", default: ()) {
    notice(strong(typed("Exception: " + words + ".", room)) + " " + typed(reason, room))
  }
  for problem in data.problems { notice(typed(problem, room)) }
  font-warning
}

#let tiles(figures, size, stroke: 0.9pt, label-size: 1em) = grid(
  columns: figures.map(it => if " " in it.label { 1.35fr } else { 1fr }), column-gutter: 0.5em,
  ..figures.map(it => block(width: 100%, stroke: stroke, radius: 3pt, inset: (y: 0.55em), {
    set align(center)
    stack(
      spacing: 0.5em,
      text(label-size, weight: "bold", it.label),
      box(height: size * 0.68, text(size, weight: "bold", it.value)),
      ..if it.dots != "" { (dots(it.dots, size: 1.3em),) },
    )
  })),
)

#let kit = ("Handedness", "Gear")
#let story(room, wanted) = for (heading, words) in data.story {
  if wanted(heading) {
    section(heading)
    block(above: 0.6em, typed(words, room))
  }
}

// The top of a full sheet, filled in or blank.
#let banner(body) = block(
  width: 100%, stroke: 1.4pt, inset: 2pt, below: 0.9em,
  block(width: 100%, stroke: 0.4pt, inset: 3.5mm, body),
)

#let gutter = 7mm
#let half = (full-width - gutter) / 2
#let halves(..cells) = grid(columns: (half, half), column-gutter: gutter, ..cells)

#let sheet(body) = {
  show: pages.with(
    title: data.name,
    staff: data.staff_copy,
    running: typed((data.name, data.code, "printed " + data.date).filter(it => it != "").join(" · "), 150mm),
  )
  // The portrait is no taller than the code opposite, so that it takes no line from the page.
  let portrait = if data.portrait == "" { () } else {
    (box(stroke: 0.6pt, inset: 0.3pt, image(bytes(data.portrait), height: 26mm)),)
  }
  let room = full-width - 42mm - portrait.len() * 25mm
  banner(grid(
    columns: (..portrait.map(_ => auto), 1fr, auto), column-gutter: (..portrait.map(_ => 4mm), 6mm),
    ..portrait,
    {
      caps(typed(eyebrow, room))
      block(above: 1.1em, below: 1.05em, name(if portrait == () { 28pt } else { 23pt }, room))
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
  notices(full-width - 3mm)
  body
  story(full-width, heading => heading not in kit)
  ruled-rest[At the game]
}

// Quarter-size panels, which characters/paper/binding.py lays four to a side.
#let panel-edge = 8mm
#let panel-top = if data.at("staff_copy", default: false) { 14mm } else { panel-edge }
#let panel-foot = 12mm
#let panel-width = leaf-width / 2 - 2 * panel-edge
#let fits-a-panel(part) = measure(part, width: panel-width).height < leaf-height / 2 - panel-top - panel-foot

#let card(body) = {
  show: pages.with(
    title: data.name,
    staff: data.staff_copy,
    running: data.code,
    size: 9.2pt,
    width: leaf-width / 2,
    height: leaf-height / 2,
    margin: (x: panel-edge, top: panel-top, bottom: panel-foot),
    background: rect(width: 100%, height: 100%, stroke: (paint: luma(60%), thickness: 0.4pt, dash: "dashed")),
  )
  let beside-qr = panel-width - 33mm
  banner(grid(
    columns: (1fr, auto), column-gutter: 3mm,
    {
      caps(typed(eyebrow, beside-qr), size: 0.9em)
      block(above: 1em, below: 0.9em, name(18pt, beside-qr))
      v(0.4em)
      seal()
    },
    qr(20mm),
  ))
  if data.concept != "" { block(below: 0.9em, emph(typed(data.concept, panel-width))) }
  body
  story(panel-width, heading => heading in kit)
  notices(panel-width - 3mm)
  ruled-rest[At the game]
}

#let pencil-gap = 7mm
#let blank(body) = {
  show: pages.with(title: "Blank sheet", footer: none, margin: margin)
  let field(label, width) = caps(label) + h(0.6em) + write-in(width)
  banner({
    caps(typed(eyebrow, full-width - 10mm))
    set par(spacing: 6mm)
    par(field([Character], 3fr) + h(1em) + field([Player], 2fr))
    par(field([Concept], 1fr))
  })
  font-warning
  body
  ruled-rest([Gear and notes], gap: pencil-gap)
}

#let crib(body) = {
  show: pages.with(
    title: "Staff crib",
    staff: true,
    running: [Staff crib · made #data.date for #typed(data.reader, 120mm)],
  )
  masthead(eyebrow, [Staff crib], data.date)
  font-warning
  for warning in data.warnings { notice(strong(typed(warning, full-width - 3mm))) }
  body
}

#let who(it, room) = strong(typed(it.name, room)) + [ ] + small(typed(it.player, room))

// A row for each of the crib's lines: who it is, and then `values(line)` under the labels.
#let line-up(lines, labels, widths, values) = table(
  columns: (1fr, ..widths),
  align: (x, y) => (if x == 0 { left } else { center }) + (if y == 0 { bottom } else { horizon }),
  inset: (x: 2pt, y: 0.42em),
  stroke: (x, y) => (bottom: if y == 0 { 0.7pt } else { hairline }),
  fill: (x, y) => if y > 0 and calc.even(y) { luma(95%) },
  table.header(..("Character", ..labels).zip((full-width, ..widths)).map(((label, width)) => {
    text(0.85em, weight: "bold", typed(label, width - 4pt))
  })),
  ..lines.map(it => (who(it, full-width - widths.sum() - 2mm), ..values(it)))
    .flatten().map(table.cell.with(breakable: false)),
)

// The same, with `words(line)` beside each.
#let line-by-line(lines, words) = table(
  columns: (58mm, 1fr), inset: (x: 2pt, y: 0.5em), stroke: (bottom: hairline),
  ..lines.map(it => (who(it, 56mm), words(it))).flatten(),
)
