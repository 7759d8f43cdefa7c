"""A player who fills in the builder's forms as the page serves them."""

from html.parser import HTMLParser

from characters.forms import fingerprint
from characters.percentile.builder.taps import unit_of
from tests.characters.builder.panels import panel
from tests.rulesapp.percentile.characters import ref
from tests.visitors import Visitor, ok


class _Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.forms, self.open = {}, {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.open = self.forms[attrs.get("id")] = {}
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
        """What a skill's row, or one of the forms under it, holds. `new` adds the name."""
        skill = ref(name)
        line = "new" if new else fingerprint(skill.folded) if skill.detail else "own"
        forms = _Forms(self.opened(name.split(":")[0] if new else name).text).forms
        fields = forms[f"{skill.key}--{line}-{part}"] if part else next(iter(forms.values()))
        return fields | {"unit": unit_of(self.now)} | ({"detail": skill.detail} if new else {})

    def opened(self, name):
        key, detail = ("language", "") if name == "Language" else (ref(name).key, ref(name).detail)
        return panel(self, self.character, entry=f"skill:{key}:{detail}")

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
