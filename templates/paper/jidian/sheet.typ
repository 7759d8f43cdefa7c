#import "parts.typ": *
#show: sheet

#numbers()
// Money and gear go under the column that looks shorter. Measuring both would take twice as long.
#{
  let skill-lines = data.trained.len() + data.boosted.len() * 0.7
  let trait-lines = 4 + 2.7 * (data.boons + data.talents + data.hitches).len()
  let (left, right) = (skills(half), traits(half))
  let rest = accounts(half) + story(half, heading => heading in kit)
  if skill-lines < trait-lines {
    halves(left + rest, right)
  } else {
    halves(left, right + rest)
  }
}
