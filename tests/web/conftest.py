import pytest
from person import Person, launch
from playwright.sync_api import sync_playwright
from server import Meno


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


@pytest.fixture(params=[False, True], ids=["open", "tokens"])
def meno(request, tmp_path):
    with Meno(tmp_path, has_auth=request.param) as server:
        yield server


@pytest.fixture
def open_meno(tmp_path):
    with Meno(tmp_path) as server:
        yield server


@pytest.fixture
def guarded_meno(tmp_path):
    with Meno(tmp_path, has_auth=True) as server:
        yield server


@pytest.fixture
def visit(browser):
    """Opens a browser of its own for each person. No script may fail in one, and none may call another host."""
    people = []

    def arrive(meno, role=None, **settings):
        people.append(Person(browser, meno, **settings))
        if role:
            people[-1].page.goto(meno.link("/", role, "teacher"))
        return people[-1]

    yield arrive
    for person in people:
        person.context.close()
    assert [fault for person in people for fault in person.faults] == []
