from tests.wine.conftest import ROOT, TESTING


def test_all_but_the_end_to_end_tests_pass_under_windows_python(run):
    """Those need Linux's programs, and so does the browser that runs the page's cases."""
    pytest = TESTING / "python" / "python.exe", "-m", "pytest", "-q", "-n", 2, "-p", "no:cacheprovider"
    left_out = ["--ignore=tests/end_to_end", "--ignore=tests/client/web"]
    left_out += (
        "--ignore=tests/client/window",
        "-k",
        "not may_lack_are_embedded",
    )  # Wine lacks XInput and fonts
    ran = run(
        *pytest, *left_out, "--tb=short", cwd=ROOT, CI="", PYTHONUTF8="1", MOUSERACE_COUNTDOWN_PERCENT="100"
    )
    print(ran.stdout.decode())
    assert ran.returncode == 0
