"""Bad input, other sites, and roles."""

import http.client
import json

import pytest
from content import LESSON, sums
from playwright.sync_api import expect
from server import Meno

MARKUP = "<img src=x onerror=alert(1)>"
GRPC_WEB = {"Content-Type": "application/grpc-web+proto"}
GET_CALLER = "/meno.v1.CallerService/GetCaller"


def ask(meno, method, path, headers=None, body=None):
    connection = http.client.HTTPConnection("127.0.0.1", meno.port, timeout=60)
    connection.request(method, path, body, headers or {})
    response = connection.getresponse()
    response.text = response.read().decode(errors="replace")
    connection.close()
    return response


def test_markup_in_content_a_name_or_a_message_stays_text(open_meno, visit):
    person = visit(open_meno)
    problem = {"id": "one", "type": "none", "text": f"{MARKUP} [x](javascript:alert(1)) 1+1?", "correct_answer": 2}
    person.publish("odd.json", json.dumps({"title": MARKUP, "problems": [problem]}))
    session = person.learn("odd", MARKUP)
    person.say(MARKUP)
    expect(person.page.locator(".mine .typed")).to_have_text(MARKUP)
    person.finish()
    person.follow("See my result")
    person.sees("0%")
    pages = ["/", "/author", "/content/odd", "/sessions", "/class", "/class/items", f"/class?learner={MARKUP}"]
    for path in pages + [f"/{page}/{session}" for page in ["chat", "grades", "sessions", "review"]]:
        person.go(path)
        person.sees(MARKUP)
        expect(person.page.locator("main img, main [href^=javascript]")).to_have_count(0)


@pytest.mark.parametrize("has_script", [True, False])
@pytest.mark.parametrize("megabytes", [3, 20])
def test_a_file_that_is_too_large_gets_a_message(open_meno, visit, has_script, megabytes):
    person = visit(open_meno, java_script_enabled=has_script)
    person.go("/author/new")
    person.upload("large.md", b"words " * (megabytes * 180_000))
    if not has_script:
        person.submit("Check")
    person.sees("over the limit of 2048 KB")


def test_a_file_that_is_not_text_is_named_and_the_draft_is_kept(open_meno, visit):
    person = visit(open_meno)
    person.go("/author/new")
    person.page.wait_for_load_state("networkidle")
    person.page.get_by_label("Text", exact=True).fill("# Mine")
    person.upload("notes.md", b"%PDF-1.7")
    person.sees("is a PDF, not text")
    person.page.reload()
    expect(person.page.get_by_label("Text", exact=True)).to_have_value("# Mine")


def test_every_answer_carries_a_policy_that_allows_no_inline_code(meno):
    for path in ["/", "/no/such/page", "/assets/any/base.css"]:
        policy = ask(meno, "GET", path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_a_form_from_another_site_is_refused(open_meno, headers):
    assert ask(open_meno, "POST", "/author/examples", headers).status == 403
    assert "Nothing is published yet" in ask(open_meno, "GET", "/").text


def test_with_no_tokens_only_this_machines_names_are_answered(tmp_path):
    with Meno(tmp_path, "--allowed-hosts", "meno.school.example") as meno:
        for host, is_own in [
            ("localhost:1", True),
            ("[::1]", True),
            ("MENO.school.example:80", True),
            ("other.example", False),
            ("localhost.other.example", False),
            ("127.0.0.1.other.example", False),
        ]:
            headers = {"Host": host, "Cookie": "__Host-meno=made.up.token"}
            assert ask(meno, "GET", "/", headers).status == (200 if is_own else 403), host
            call = ask(meno, "POST", GET_CALLER, {"Host": host, "Origin": f"http://{host}", **GRPC_WEB}, bytes(5))
            assert ("admin" in call.text) == is_own, host


def test_only_a_listed_site_may_call_the_api_from_a_page(tmp_path):
    with Meno(tmp_path, "--allowed-origins", "https://lms.example") as meno:
        for origin, allowed in [("https://lms.example", "https://lms.example"), ("https://other.example", None)]:
            asked = ask(meno, "OPTIONS", GET_CALLER, {"Origin": origin, "Access-Control-Request-Method": "POST"})
            assert asked.headers["Access-Control-Allow-Origin"] == allowed


def test_a_link_becomes_a_cookie_and_leaves_no_token_behind(guarded_meno, visit):
    visit(guarded_meno, "instructor").publish("halves.md", LESSON)
    learner = visit(guarded_meno)
    assert learner.go("/").status == 401
    learner.audit()
    learner.go("/?token=not.a.token")
    learner.sees("You are not signed in")
    assert learner.context.cookies() == []

    token = guarded_meno.token("learner", "ada")
    learner.go(f"/learn/halves?name=Ada&token={token}")
    expect(learner.reply).to_contain_text("Hi Ada")
    [cookie] = learner.context.cookies()
    assert (cookie["secure"], cookie["httpOnly"], cookie["sameSite"]) == (True, True, "Lax")
    assert token not in learner.page.url + learner.page.content() + (guarded_meno.folder / "log").read_text()
    assert ask(guarded_meno, "GET", f"//other.example/?token={token}").headers["Location"] == "/other.example/"
    learner.submit("Sign out")
    learner.sees("Sign in to Meno")


def test_a_learner_sees_no_key_and_nobody_elses_session(guarded_meno, visit):
    visit(guarded_meno, "instructor").publish("counting.yaml", sums(dozen=12))
    ada, bob = visit(guarded_meno), visit(guarded_meno)
    session = ada.learn("counting", "ada")
    bob.learn("counting", "bob")
    for path in ["/author", "/content/counting", "/content/counting/edit", f"/sessions/{session}", "/review", "/class"]:
        assert ada.go(path).status == 403, path
    ada.audit()
    for path in [f"/chat/{session}", f"/grades/{session}"]:
        assert bob.go(path).status == 404, path


def test_the_console_can_run_apart_from_the_api(meno, visit, tmp_path):
    urls = [f"--{service}-url={meno.url}" for service in ["session", "generation", "assessment"]]
    with Meno(tmp_path / "console", "--only=console", *urls) as console:
        console.has_auth = meno.has_auth
        visit(console, "instructor").publish("counting.yaml", sums(dozen=12))
        learner = visit(console)
        learner.learn("counting", "ada")
        assert "Correct" in learner.say("12")
        meno.stop()
        assert learner.go("/").status == 503
        learner.sees("Try again")
        learner.audit()
