"""Ji Dian Station's homebrew forms."""

from campaigns.jidian.homebrew.skills import SkillForm, SpecialtyForm, SphereForm
from campaigns.jidian.homebrew.talents import TalentGroupForm
from campaigns.jidian.homebrew.traits import BoonForm, HitchForm
from campaigns.rules.homebrew.forms import EntryForm, HomebrewForm

EDIT_FORMS: dict[str, type[EntryForm]] = {
    form.spec.kind: form for form in (BoonForm, HitchForm, TalentGroupForm, SphereForm, SkillForm)
}
ADD_FORMS: dict[str, type[HomebrewForm]] = {**EDIT_FORMS, "specialty": SpecialtyForm}
