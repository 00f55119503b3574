"""Runs the product's scripts that need no browser."""

import json

import dukpy

from logit_lab.stage import bundle
from logit_lab.stage.film import encode
from logit_lab.stage.still import with_numbers


def evaluate(expression, *modules):
    """The expression may call `load` on the modules."""
    sources = json.dumps(json.dumps(bundle.modules(*modules)))
    return dukpy.evaljs(f'{bundle.LOADER}\nconst {{ load }} = linkText({sources} + "\\n");\n{expression}')


def calls(module, function, arguments):
    """The function's result for each list of arguments."""
    return evaluate(f"{json.dumps(arguments)}.map((given) => load({module!r}).{function}(...given))", module)


def numbers_on_screen(request):
    """What the stage has for these settings, once the view's follower has had its say."""
    film = json.dumps(json.loads(encode(request.result().film), object_hook=with_numbers))
    script = f"""
        const [film, live] = [{film}, {json.dumps(request.live)}];
        const {{ filmValues, frameNearest }} = load("stage/web/film.js");
        const over = film.clock?.over;
        const position = over ? frameNearest(film.values[over].track, live[over]) : 0;
        const follower = film.follower && load(`views/${{film.follower}}.js`);
        const values = Object.entries(filmValues({{ film, position, live, unsaved: {{}}, follower }}));
        Object.fromEntries(values.filter(([, value]) => Number.isFinite(value)))"""
    return evaluate(script, "stage/web/film.js", bundle.EVERY_FOLLOWER)
