import pytest

from tests.benchmarks.generate import generate
from tests.exchange.browsers import PROGRAMS, browser, programs
from tests.support import Shell


@pytest.fixture(scope="module", params=list(PROGRAMS))
def browser_name(request):
    if not programs(request.param):
        pytest.skip(f"{request.param} or its driver is not installed")
    return request.param


@pytest.fixture(scope="module")
def reader(browser_name):
    with browser(browser_name) as opened:
        yield opened


@pytest.fixture
def long_page(saves):
    """Of enough sessions that the oldest are folded away."""
    generate(saves / "Long", 4_000, persona_count=12, project_count=10)
    Shell(saves / "Long")("export --format html --players -o long.html")
    return "long.html"
