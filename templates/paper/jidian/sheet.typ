#import "parts.typ": *

#sheets(character => [
  #numbers(character)
  // Money, and then the kit, go under the column that looks shorter. Measuring would take twice as long.
  #{
    let skill-lines = character.trained.len() + character.boosted.len() * 0.7
    let trait-lines = 2 + 2.3 * (character.boons + character.talents + character.hitches).len()
    let (left, right) = (skills(character, half), traits(character, half))
    let money = accounts(character, half)
    let carried = arms(character, half) + story(character, half, heading => heading in kit)
    for (part, lines) in ((money, 6), (carried, 0)) {
      if skill-lines < trait-lines {
        (left, skill-lines) = (left + part, skill-lines + lines)
      } else {
        (right, trait-lines) = (right + part, trait-lines + lines)
      }
    }
    halves(left, right)
  }
])
