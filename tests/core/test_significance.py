"""The tails behind the p-values, against SciPy."""

import pytest

from core.significance import chi_squared_tail, normal_tails


@pytest.mark.parametrize("degrees", [1, 2, 3, 4, 7, 30, 101, 1000])
def test_chi_squared_tail(oracle, degrees):
    chi2 = oracle("scipy.stats").chi2
    for x in (0, 1e-12, 0.3, 3.84, degrees, 2 * degrees, 900, 1e6):
        assert chi_squared_tail(x, degrees) == pytest.approx(chi2.sf(x, degrees), rel=1e-10, abs=1e-300)


@pytest.mark.parametrize("z", [0, -0.5, 1.96, -8, 30])
def test_normal_tails(oracle, z):
    assert normal_tails(z) == pytest.approx(2 * oracle("scipy.stats").norm.sf(abs(z)), rel=1e-11, abs=0)
