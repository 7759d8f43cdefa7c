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
// These count bytes. typst needs memory for the square of a letter's length, accents included.
#let (longest-letter, longest-measured) = (64, 400)
#let letters(word) = word.clusters().map(it => {
  if it.len() <= longest-letter { it } else { it.codepoints().chunks(8).map(array.join) }
}).flatten()
#let typed(string, room, size: 11pt) = {
  // Each place to break slows the whole paragraph, so a wide line gets one every few letters.
  let step = calc.max(1, int(room / size / 8))
  let piece(it) = if it.last().ends-with(chinese) { it.join() } else { it.join() + box() }
  let broken(it) = letters(it).chunks(step).map(piece).join()
  let word(it) = if it.len() * size <= room { it } else if it.len() > longest-measured { broken(it) } else {
    context if measure(it).width <= room { it } else { broken(it) }
  }
  string.split("\n").map(line => line.split(" ").map(word).join(" ")).join(linebreak())
}

// A text with its formatting, as the paragraphs that characters/paper/formatting.py makes of it.
#let formatted(paragraphs, room) = for it in paragraphs {
  let indent = 1.6em * it.lists
  let words = for span in it.spans {
    let part = typed(span.text, room - (it.lists + it.quotes) * 18pt)
    if span.italic { part = emph(part) }
    if span.bold { strong(part) } else { part }
  }
  if it.marker != "" { words = place(dx: -indent, box(width: indent - 0.4em, align(end, box(it.marker)))) + words }
  block(
    width: 100%, above: if it.close { 0.5em } else { 0.85em }, below: 0pt, sticky: it.heading,
    inset: (left: indent + 0.8em * it.quotes), stroke: (left: if it.quotes > 0 { hairline }),
    words,
  )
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
#let font-warning(of) = if of.font_warning != "" { notice(of.font_warning) }

#let staff-band = block(
  width: 100%, fill: black, inset: 3.5pt,
  align(center, text(8pt, white, weight: "bold", tracking: 0.06em)[STAFF COPY · NOT FOR PLAYERS]),
)

// `running` stands at the foot of every page, so that a loose leaf finds its way back.
// Where a file holds several documents, each has an `id` and counts its own pages.
#let pages(id: "", running: none, staff: false, size: 9.5pt, ..layout, body) = {
  let last = label("last-page-" + id)
  set text(font: faces, size: size, number-type: "lining", hyphenate: false)
  set par(leading: 0.5em, spacing: 0.7em)
  set table(stroke: none)
  set page(
    width: leaf-width, height: leaf-height,
    margin: (x: margin, top: if staff { 17mm } else { margin }, bottom: 16mm),
    header: if staff { staff-band },
    footer-descent: 20%,
    footer: context text(7.5pt, soft, grid(
      columns: (1fr, auto), column-gutter: 1em, running, [#counter(page).display() / #counter(page).at(last).first()],
    )),
    ..layout,
  )
  counter(page).update(1)
  body
  [#metadata(none)#last]
}

#let masthead(eyebrow, title, aside) = block(
  width: 100%, inset: (bottom: 6pt), stroke: (bottom: 1.6pt),
  {
    caps(typed(eyebrow, full-width))
    block(above: 8pt, text(22pt, weight: "bold", title) + h(1fr) + aside)
  },
)

// What follows is for a character's own papers, in any game.
#let eyebrow(of) = ("game", "campaign").map(it => of.at(it, default: "")).filter(it => it != "").dedup().join(" · ")

#let dots(rating, size: 1.15em) = text(size, tracking: 0.08em, top-edge: "x-height", rating)

#let seal(character) = if character.stamp != "" {
  let word = caps(character.stamp, weight: "bold", size: 1.05em)
  if character.stamp in ("Approved", "Finished") {
    rotate(-4deg, box(stroke: 1.2pt, inset: 1.6pt, radius: 3pt,
      box(stroke: 0.5pt, inset: (x: 6pt, y: 4pt), radius: 2pt, word)))
  } else {
    box(stroke: (thickness: 0.8pt, dash: "dashed"), inset: (x: 6pt, y: 4pt), radius: 3pt, word)
  }
}

#let qr(character, side) = if character.qr != "" {
  align(center, stack(spacing: 2.4mm, image(bytes(character.qr), width: side), code(character.code)))
}

// Smaller as it gets longer, so that no name takes over the page.
#let name(character, size, room) = text(
  size * if character.name.clusters().len() > 28 { 0.62 } else { 1 },
  weight: "bold", typed(character.name, room, size: size),
)

#let notices(character, room) = {
  for (words, reason) in character.at("exceptions", default: ()) {
    notice(strong(typed("Exception: " + words + ".", room)) + " " + typed(reason, room))
  }
  for problem in character.problems { notice(typed(problem, room)) }
  font-warning(character)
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
#let story(character, room, wanted) = for (heading, words) in character.story {
  if wanted(heading) {
    section(heading)
    block(above: 0.6em, formatted(words, room))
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

#let sheet(character, body) = {
  // The portrait is no taller than the code opposite, so that it takes no line from the page.
  let portrait = if character.portrait == "" { () } else {
    (box(stroke: 0.6pt, inset: 0.3pt, image(bytes(character.portrait), height: 26mm)),)
  }
  let room = full-width - 42mm - portrait.len() * 25mm
  banner(grid(
    columns: (..portrait.map(_ => auto), 1fr, auto), column-gutter: (..portrait.map(_ => 4mm), 6mm),
    ..portrait,
    {
      caps(typed(eyebrow(character), room))
      block(above: 1.1em, below: 1.05em, name(character, if portrait == () { 28pt } else { 23pt }, room))
      if character.concept != "" { text(1.1em, emph(typed(character.concept, room))) }
      block(above: 0.8em, grid(
        columns: (1fr, auto), align: bottom, column-gutter: 3mm,
        caps[Player] + h(0.6em) + if character.player == "" { write-in(55mm) } else {
          text(1.1em, weight: "bold", typed(character.player, room - 35mm))
        },
        seal(character),
      ))
    },
    qr(character, 22mm),
  ))
  notices(character, full-width - 3mm)
  body
  story(character, full-width, heading => heading not in kit)
  // News goes on the back of the sheet, or shares that page if the sheet has run on to it.
  if character.news == () { ruled-rest[At the game] } else {
    context if counter(page).get().first() == 1 { ruled-rest[At the game] + pagebreak() } else { v(8mm) }
  }
}

// Results and rumours, for one player's eyes.
#let news(character) = {
  let whose = typed((character.name, character.player).filter(it => it != "").join(" · "), full-width, size: 13pt)
  block(breakable: false, sticky: true, {
    masthead(eyebrow(character), [Since the last game], caps[For your eyes only])
    block(text(13pt, weight: "bold", whose))
  })
  if not character.has_sheet {
    small[Your sheet has not changed, if it carries the code #code(character.code).]
    font-warning(character)
  }
  set text(10.5pt)
  for it in character.news {
    section(typed(it.heading, full-width - 40mm), aside: it.date)
    if it.asked != () { block(above: 0.7em, inset: (left: 6pt, y: 1pt), stroke: (left: hairline), small(formatted(it.asked, full-width - 3mm))) }
    block(above: 0.8em, formatted(it.text, full-width))
    if it.given != "" { block(above: 0.85em, strong(typed(it.given, full-width))) }
  }
}

// The sheet and the news of each character, with a bookmark where each character begins.
#let sheets(body-of) = {
  set document(title: data.characters.first().name, date: none)
  show heading: none
  for (number, character) in data.characters.enumerate() {
    show: pages.with(
      id: str(number),
      staff: character.staff_copy,
      running: typed((character.name, character.code, "printed " + character.date).filter(it => it != "").join(" · "), 150mm),
    )
    heading(character.name)
    if character.has_sheet { sheet(character, body-of(character)) }
    if character.news != () { news(character) }
  }
}

// Quarter-size panels, which characters/paper/binding.py lays four to a side.
#let panel-edge = 8mm
#let panel-top = if data.at("staff_copy", default: false) { 14mm } else { panel-edge }
#let panel-foot = 12mm
#let panel-width = leaf-width / 2 - 2 * panel-edge
#let fits-a-panel(part) = measure(part, width: panel-width).height < leaf-height / 2 - panel-top - panel-foot

#let card(character, body) = {
  set document(title: character.name, date: none)
  show: pages.with(
    staff: character.staff_copy,
    running: character.code,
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
      caps(typed(eyebrow(character), beside-qr), size: 0.9em)
      block(above: 1em, below: 0.9em, name(character, 18pt, beside-qr))
      v(0.4em)
      seal(character)
    },
    qr(character, 20mm),
  ))
  if character.concept != "" { block(below: 0.9em, emph(typed(character.concept, panel-width))) }
  body
  story(character, panel-width, heading => heading in kit)
  notices(character, panel-width - 3mm)
  ruled-rest[At the game]
}

#let pencil-gap = 7mm
#let blank(body) = {
  set document(title: "Blank sheet", date: none)
  show: pages.with(footer: none, margin: margin)
  let field(label, width) = caps(label) + h(0.6em) + write-in(width)
  banner({
    caps(typed(eyebrow(data), full-width - 10mm))
    set par(spacing: 6mm)
    par(field([Character], 3fr) + h(1em) + field([Player], 2fr))
    par(field([Concept], 1fr))
  })
  font-warning(data)
  body
  ruled-rest([Gear and notes], gap: pencil-gap)
}

#let crib(body) = {
  set document(title: "Staff crib", date: none)
  show: pages.with(
    staff: true,
    running: [Staff crib · made #data.date for #typed(data.reader, 120mm)],
  )
  masthead(eyebrow(data), [Staff crib], typed(data.part, full-width))
  if data.occasion != "" { block(strong(typed(data.occasion, full-width))) }
  font-warning(data)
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
