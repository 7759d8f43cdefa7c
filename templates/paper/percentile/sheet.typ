#import "parts.typ": *

#sheets(character => [
  #attributes(character, 16pt)
  #halves(
    skills(character, [Skills], "General", half),
    skills(character, [Combat], "Combat", half) + skills(character, [Knowledge], "Knowledge", half),
  )
  #v(0.4em)
  #halves(derived(character, half) + story(character, half, heading => heading in kit), difficulty(character) + checks(character))
])
