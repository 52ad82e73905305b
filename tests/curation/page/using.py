"""What the page's store holds, and how its tests use the page."""

from urllib.parse import quote

from tests.curation.conftest import SURFACES
from tests.facts import ONTOLOGY

MARKUP = "<img src=x onerror=\"document.title='run'\">Asphalt"
ALIKE = {
    "Gravel": 9,
    "Gravelly": 2,
    "Fine gravel": 2,
    "Gravel road": 2,
    "Graded earth": 3,
    "Earth": 7,
    "Dirt": 6,
    "Packed dirt": 2,
    "Soil": 2,
    "Turf": 5,
    "Grass turf": 2,
    "Concrete": 11,
    "Conc": 2,
    "Concrete slabs": 2,
    "Cement": 3,
    "Bitumen": 4,
    "Bituminous": 3,
    "Sand": 5,
    "Sandy": 2,
    "Sandy soil": 2,
    "Clay": 4,
    "Hard clay": 2,
    "Coral": 3,
    "Corall": 1,
}
FACTS = {
    "surface": SURFACES | ALIKE | {MARKUP: 2},
    "country": {"United States": 9, "UNITED STATES": 1, "United Kingdom": 4, "France": 3},
    "countries": {"United States": 3, "United Kingdom": 2, "France": 1},
    "code": {f"{number:04}": 1 + number % 3 for number in range(230)},
    "国籍": {"中华人民共和国": 9, "中国": 5, "美国": 4, "日本": 3},
    "motto": dict.fromkeys(["Ever onward", "Light and truth", "We serve"], 1),
}


# One entity with more values than a row shows, of properties that sort before the mined one.
MANY_FACTS = [f'<http://example.org/Paved/0> <{ONTOLOGY}note> "Note {n}" .\n' for n in range(12)]


def of(view, property):
    return f"{view}/{quote(ONTOLOGY + property, safe='')}"


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def row(page, text):
    return page.get_by_role("row").filter(has=page.get_by_text(text, exact=True))


def kinds(curation):
    return [decision.kind for decision in curation.decisions()]


class Gate:
    """Holds the page's requests that have a word, as a slow server would."""

    def __init__(self, page, word="outcome:"):
        self._page, self._held, self._is_open = page, [], False
        page.route("**/graphql", lambda route: self._arrive(route, word))

    def _arrive(self, route, word):
        if self._is_open or word not in (route.request.post_data or ""):
            route.continue_()
        else:
            self._held.append(route)

    def next(self):
        """The next request, to answer in another way."""
        while not self._held:
            self._page.wait_for_timeout(20)
        return self._held.pop(0)

    def lose_reply(self):
        """The server does what the next request asks, and the page never hears so."""
        route = self.next()
        route.fetch()
        route.abort()

    def open(self):
        self._is_open = True
        while self._held:
            self._held.pop(0).continue_()
