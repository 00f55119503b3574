"""The built-in data speaks each language."""

import pytest

from logit_lab.data.catalogue import CATALOGUE, load
from logit_lab.engine.words import Words, languages


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", sorted(CATALOGUE.keys() - {"digits"}))
def test_every_feature_and_class_has_a_name_of_its_own(name: str, language: str) -> None:
    dataset, names = load(name), Words(language).under("name.")
    # The wines' cultivars have only numbers.
    keys = [key for key in (*dataset.feature_names, *dataset.class_names) if not key.isdigit()]
    assert len({names[key] for key in keys}) == len(keys)
