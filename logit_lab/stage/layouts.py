"""The arrangements of panels that the views share."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Layout:
    """CSS grid templates. Panels take the areas a, b, c … in order; on a phone, t is the transport."""

    wide: str
    narrow: str


ALONE = Layout("'a' 1fr / 1fr", "'a' 340px 't' auto / 1fr")
MAIN_AND_ONE = Layout("'a b' 1fr / 3fr 2fr", "'a' 285px 't' auto 'b' 160px / 1fr")
MAIN_AND_TALL = Layout(MAIN_AND_ONE.wide, "'a' 285px 't' auto 'b' 190px / 1fr")
MAIN_AND_TWO = Layout("'a b' 1fr 'a c' 1fr / 3fr 2fr", "'a a' 275px 't t' auto 'b c' 150px / 1fr 1fr")
WIDE_AND_TWO = Layout(MAIN_AND_TWO.wide, "'a a' 290px 't t' auto 'b c' 150px / 1fr 1fr")
MAIN_AND_UNEVEN_TWO = Layout("'a b' 1fr 'a c' 2fr / 3fr 2fr", "'a' 270px 't' auto 'c' 200px 'b' 115px / 1fr")
TWO_AND_TALL = Layout("'a b' 3fr 'c b' 2fr / 1fr 1fr", "'a' 215px 'b' 195px 't' auto 'c' 135px / 1fr")
STACK_AND_ONE = Layout("'a c' 1fr 'b c' 1.2fr / 2.2fr 1fr", "'a' 160px 'b' 210px 't' auto 'c' 130px / 1fr")
MAIN_AND_THREE = Layout(
    "'a b b' 1fr 'a c d' 1fr / 2.8fr 1.3fr 1.3fr", "'a a' 250px 't t' auto 'c b' 125px 'd d' 95px / 1fr 1.3fr"
)
MAIN_AND_FOUR = Layout(
    "'a b c' 1fr 'a d e' 1fr / 2fr 1.1fr 1.1fr", "'a a' 240px 't t' auto 'b c' 165px 'd e' 165px / 1fr 1fr"
)
PAIR = Layout("'a b' 1fr / 1fr 1fr", "'a' 215px 'b' 215px 't' auto / 1fr")
PAIR_OVER_PAIR = Layout("'a b' 8fr 'c d' 5fr / 1fr 1fr", "'a b' 245px 't t' auto 'c d' 170px / 1fr 1fr")
SQUARE_AND_ONE = Layout(
    "'a b e' 1fr 'c d e' 1fr / 1fr 1fr 1fr", "'a b' 175px 'c d' 175px 't t' auto 'e e' 215px / 1fr 1fr"
)
TRIPLE = Layout("'a b c' 1fr / 1fr 1fr 1fr", "'a b' 210px 'c c' 230px 't t' auto / 1fr 1fr")
HALVES = Layout(PAIR.wide, "'a' 260px 't' auto 'b' 230px / 1fr")
# Labelled points need a phone's whole width.
LABELLED_PAIR_OVER_PAIR = Layout(
    PAIR_OVER_PAIR.wide, "'a a' 200px 'b b' 200px 't t' auto 'c d' 160px / 1fr 1fr"
)
PAIR_OVER_BANNER = Layout("'a b' 2fr 'c c' 1fr / 1fr 1fr", "'a' 200px 'b' 200px 't' auto 'c' 140px / 1fr")
LEAD_AND_OTHERS = (ALONE, MAIN_AND_TALL, MAIN_AND_TWO, MAIN_AND_THREE, MAIN_AND_FOUR)
