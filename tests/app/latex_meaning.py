"""Reads the LaTeX of a derivation as SymPy expressions, given what its symbols stand for."""

from dataclasses import dataclass, field, replace
from functools import reduce
from operator import add, mul

import sympy
from lark import Lark

PARSER = Lark(
    r"""
    step: chain ("," "\\quad" chain)*
    chain: sum (("=" | "\\leftarrow") sum)+
    ?sum: term | "-" term -> negative | sum "+" term -> plus | sum "-" term -> minus
    ?term: product | operator | product "\\cdot"? operator -> times
    ?operator: "\\sum_" INDEX term -> total | "\\prod_" INDEX term -> all_times | "\\ln" factor -> ln
    ?product: factor | product factor -> times | product "\\cdot" factor -> dot
    ?factor: atom | atom "^{" sum "}" -> power | atom "^\\top" -> transpose
    ?atom: NUMBER -> number | symbol | "(" sum ")" | "\\big[" sum "\\big]"
        | FRAC "{" sum "}" "{" sum "}" -> fraction
        | FRAC "{" "\\partial" symbol "}" "{" "\\partial" symbol "}" -> partial
        | "\\sigma(" sum ")" -> sigmoid
        | CHANCE symbol ("\\mid" symbol)? ")" -> chance
    symbol: NAME ("_" INDEX | "_{" INDEX+ "}")?
    NAME: /\\ell_\{\\text\{..\}\}|\\(ell|eta|mu|Sigma)|[a-zCJL]/
    CHANCE.2: /[Pp]\(/
    FRAC: /\\t?frac/
    INDEX: /[ijky12]/
    NUMBER: /\d+/
    %ignore " "
    """,
    start="step",
    parser="lalr",
)


@dataclass(frozen=True)
class Meaning:
    # By name and subscripts, such as "f1" or "P(C1|x)". An index is replaced by its value first.
    symbols: dict
    # What Σ and Π run over, and the value of each index outside them.
    ranges: dict = field(default_factory=dict)
    indices: dict = field(default_factory=dict)
    # Symbols that are functions of others. A derivative holds its variable free, and then puts these in.
    links: tuple = ()

    def chains(self, latex):
        """Each chain of equalities in the step, as its sides."""
        return [
            [self.value(side).subs(self.links) for side in chain.children]
            for chain in PARSER.parse(latex).children
        ]

    def name(self, symbol):
        letter, *subscripts = symbol.children
        return letter.lstrip("\\") + "".join(str(self.indices.get(s, s)) for s in subscripts)

    def value(self, tree):
        result = self._value(tree)
        return result[0] if result.is_Matrix and result.shape == (1, 1) else result

    def _value(self, tree):
        match tree.data, tree.children:
            case "symbol", _:
                return sympy.sympify({"e": sympy.E, **self.symbols}[self.name(tree)])
            case "number", [digits]:
                return sympy.Integer(digits)
            case "chance", [opening, *events]:
                return self.symbols[f"{opening}{'|'.join(map(self.name, events))})"]
            case "fraction", [_, top, bottom]:
                return self.value(top) / self.value(bottom)
            case "partial", [_, top, bottom]:
                variable, linked = self.value(bottom), [symbol for symbol, _ in self.links]
                outer = self.links[: linked.index(variable)] if variable in linked else self.links
                return self.value(top).subs(outer).diff(variable)
            case ((("total" | "all_times") as kind), [index, term]):
                each = (replace(self, indices=self.indices | {index: i}) for i in self.ranges[index])
                return reduce(add if kind == "total" else mul, (one.value(term) for one in each))
            case kind, children:
                return OPERATIONS[kind](*map(self.value, children))


OPERATIONS = {
    "negative": lambda a: -a,
    "plus": add,
    "minus": lambda a, b: a - b,
    "times": mul,
    "dot": lambda a, b: a.dot(b) if a.is_Matrix else a * b,
    "power": pow,
    "transpose": lambda a: a.T,
    "ln": sympy.log,
    "sigmoid": lambda z: 1 / (1 + sympy.exp(-z)),
}
