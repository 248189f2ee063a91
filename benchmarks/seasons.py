"""How far each way of scoring a night favours small nights: `python -m benchmarks.seasons`.

The figures are exact means for equal players, against a season of nights of 30.
"""

from tests.seasons import equals

from .figures import print_table

BIG = 30
SMALL = (4, 8, 16)
SEASONS = ((12, 12), (8, 12), (4, 12), (1, 12))  # the best so many, of so many


def main() -> None:
    rows = [["Way", "Players", *(f"Best {best} of {nights}" for best, nights in SEASONS)]]
    for way in (equals.ours, *equals.OTHERS):
        for size in SMALL:
            biases = (equals.bias(way, size, BIG, *season) for season in SEASONS)
            rows.append([way.__name__.replace("_", " "), str(size), *map("{:+.1%}".format, biases)])
    print_table(rows)


if __name__ == "__main__":
    main()
