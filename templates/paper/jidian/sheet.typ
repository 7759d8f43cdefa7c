#import "parts.typ": *

#sheets(character => [
  #numbers(character)
  // Money and gear go under the column that looks shorter. Measuring both would take twice as long.
  #{
    let skill-lines = character.trained.len() + character.boosted.len() * 0.7
    let trait-lines = 4 + 2.7 * (character.boons + character.talents + character.hitches).len()
    let (left, right) = (skills(character, half), traits(character, half))
    let rest = accounts(character, half) + story(character, half, heading => heading in kit)
    if skill-lines < trait-lines {
      halves(left + rest, right)
    } else {
      halves(left, right + rest)
    }
  }
])
