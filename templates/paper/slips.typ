#import "common.typ": *
#set document(title: "Slips", date: none)
#show: pages.with(size: 10pt, margin: 10mm, footer: none)

#let (across, down) = (2, 4)
#let pad = 5mm
#let qr-side = 32mm
#let room = (leaf-width - 20mm) / across - 2 * pad
#let beside-qr = room - qr-side - pad

// Long text is set smaller until it fits, so that every slip has the same size.
#let fitted(width, height, body) = context {
  let at(scale) = block(width: width, text(scale * text.size, body))
  let scales = range(20, 5, step: -1).map(it => it / 20)
  at(scales.find(it => measure(at(it)).height <= height))
}

#let slip(it) = {
  let words = {
    small(caps(typed(data.campaign, beside-qr)))
    block(above: 0.9em, text(1.6em, weight: "bold", typed(it.name, beside-qr, size: 16pt)))
    if it.player != "" { block(above: 1em, text(1.15em)[For #typed(it.player, beside-qr, size: 12pt)]) }
    if it.concept != "" { block(above: 1em, emph(typed(it.concept, beside-qr))) }
  }
  grid(
    columns: (beside-qr, qr-side), column-gutter: pad,
    fitted(beside-qr, 33mm, words), image(bytes(it.qr), format: "svg", width: qr-side),
  )
  place(bottom, fitted(room, 18mm, {
    small[Scan the code to take this character, or type this address:]
    block(above: 0.7em, text(ligatures: false, typed(it.address, room)))
    block(above: 0.6em, text(1.3em, code(it.code)))
  }))
}

#for (number, leaf) in data.lines.chunks(across * down).enumerate() {
  if number > 0 { pagebreak() }
  grid(
    columns: (1fr,) * across, rows: (1fr,) * down, inset: pad,
    ..leaf.map(it => grid.cell(
      stroke: (thickness: 0.5pt, paint: luma(45%), dash: "dashed"),
      block(width: 100%, height: 100%, slip(it)),
    )),
  )
}
#if data.font_warning != "" { pagebreak(); font-warning(data) }
