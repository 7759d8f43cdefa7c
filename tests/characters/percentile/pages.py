"""A player who fills in the builder's forms as the page serves them."""

from html.parser import HTMLParser

from characters.forms import fingerprint
from tests.rulesapp.percentile.characters import ref
from tests.visitors import Visitor, ok


class _Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self.open, self.unit = {}, {}, ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.open = self.forms[attrs.get("id")] = {}
        elif attrs.get("id") == "unit":
            self.unit = attrs["value"]
        elif tag == "input" and attrs.get("type") != "checkbox":
            self.open[attrs["name"]] = attrs.get("value", "")
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.open[self.select] = attrs["value"]

    def handle_endtag(self, tag):
        if tag == "form":
            self.open = {}


class Player(Visitor):
    def __init__(self, character):
        super().__init__(character.owner)
        self.character = character

    @property
    def now(self):
        return self.sheet(self.character)

    def line(self, name):
        return self.now.line(ref(name))

    def stands_at(self, name):
        """Its value and its xp."""
        line = self.line(name)
        return line.value.value, line.xp.total

    def form(self, name, part="", *, new=False):
        """What one of a skill's forms holds. With `new`, it is the form that adds the name."""
        skill = ref(name)
        line = "new" if new else fingerprint(skill.folded) if skill.detail else "own"
        page = _Forms(ok(self.get(self.character, "build/skills/", q=name.split(":")[0])).text)
        fields = page.forms[f"{skill.key}--{line}-{part}".removesuffix("-")]
        return fields | {"unit": page.unit} | ({"detail": skill.detail} if new else {})

    def send(self, form, **typed):
        return self.post(self.character, "build/skills/", **form | typed)

    def use(self, name, part="", *, new=False, **typed):
        return self.send(self.form(name, part, new=new), **typed)

    def buy(self, name, times=1):
        for _ in range(times):
            ok(self.use(name, do="raise"))

    def undo(self):
        loaded = self.load(self.character)
        entry = loaded.engine.reversals.undoable_entry(loaded.sheet)
        return ok(self.post(self.character, f"history/{entry.id}/undo/"))
