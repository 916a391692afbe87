import pytest

from tests.support.phones import Phone, browser


@pytest.fixture(scope="module")
def opened():
    with browser() as chromium:
        yield chromium


@pytest.fixture
def phone(opened):
    """Opens the page of the server at an address. Any error on a page fails the test."""
    phones = []

    def open_page(address, **options):
        phones.append(Phone(opened, address and f"http://{address}", **options))
        return phones[-1]

    yield open_page
    for context in opened.contexts:
        context.close()
    assert [error for each in phones for error in each.errors] == []
