#import "parts.typ": *
#show: sheet

#attributes(16pt)
#halves(
  skills([Skills], "General", half),
  skills([Combat], "Combat", half) + skills([Knowledge], "Knowledge", half),
)
#v(0.4em)
#halves(derived(half) + story(half, heading => heading in kit), difficulty() + checks())
