#import "parts.typ": *
#show: sheet

#attributes(16pt)
#halves(
  skills([Skills], "general", half),
  skills([Combat], "combat", half) + skills([Knowledge], "knowledge", half),
)
#v(0.4em)
#halves(derived(half) + story(half, heading => heading in kit), difficulty() + checks())
