"""Mail near the limit on its size."""

from collections.abc import Iterator

from club import EMPIRES, Bench, letter
from figures import Figure, ratio
from turns import typical

LINE = "The fleet is at anchor, and the weather in the nebula is as foul as ever."


def large_mail(bench: Bench) -> Iterator[Figure]:
    """A form with a great deal of other text after it, through `deliver`."""
    club = bench.club("large-mail")
    club.new("war", 2)
    form = club.form("war", EMPIRES[0], "ECONOMY\nBuy: 1 t-bomb")
    for kind, end in (("plain", "\n"), ("html", "<br>\n")):
        costs = []
        for lines in (31_000, 310_000):
            text = f"{form}\n".replace("\n", end) + (LINE + end) * lines
            mail = letter(EMPIRES[0], text).replace(b"text/plain", f"text/{kind}".encode())
            costs.append(typical(club, "deliver", given=mail, repeats=3))
        club.run("deliver", given=mail)
        if "t-bomb" not in club.run("orders", "war", EMPIRES[0]):
            raise RuntimeError("the form was not read")
        yield ratio(f"Ten times the mail, as text/{kind}", costs[1].seconds, costs[0].seconds, 12)
        yield Figure(f"Its memory at {len(mail) >> 20} MiB", costs[1].mebibytes, "MiB", 256)
