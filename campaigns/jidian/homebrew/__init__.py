"""Ji Dian Station's homebrew forms."""

from campaigns.jidian.homebrew.skills import SkillForm, SpecialtyForm, SphereForm
from campaigns.jidian.homebrew.talents import TalentGroupForm
from campaigns.jidian.homebrew.traits import BoonForm, HitchForm
from campaigns.rules.homebrew.forms import EntryForm, HomebrewForms

_EDITORS: dict[str, type[EntryForm]] = {
    form.spec.kind: form for form in (BoonForm, HitchForm, TalentGroupForm, SphereForm, SkillForm)
}

HOMEBREW_FORMS = HomebrewForms(
    adders={**_EDITORS, "specialty": SpecialtyForm}, editor_for=lambda entry: _EDITORS[entry.kind]
)
