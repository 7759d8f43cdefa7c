// What every printed page shares. Users' text arrives as strings, which typst never interprets.
#let data = json(bytes(sys.inputs.data))

// The first comes with typst. The rest are preferred for Chinese where the machine has them.
#let faces = ("Libertinus Serif", "Noto Serif CJK SC", "Noto Sans CJK SC")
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
