"""The page's fit of a table, without its memory budget."""

from logit_lab.your_data.statistics.analysis import analyse_design
from logit_lab.your_data.statistics.design import design_of


def analyse(reading, l2=0.0, products=()):
    return analyse_design(design_of(reading, products, l2), l2)
