"""How an episode joins the walk."""

EPISODES = {}  # by name
DRAWN_FROM = []  # each name, as many times as its weight


def episode(weight):
    """For a function of the walk. It makes its choices with `walk.dice`, and asserts nothing."""

    def join(function):
        EPISODES[function.__name__] = function
        DRAWN_FROM.extend([function.__name__] * weight)
        return function

    return join
