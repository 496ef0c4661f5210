"""Messages for Discord, and posting them to a stand-in on loopback."""

import json
import re
import socket
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edad.cli.files import webhook
from edad.cli.language import run
from edad.ledger.story.commands import WriteNote
from support import Clock, edad, refusing, scratch_game

TOKEN = "s3cret-t0ken"


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Discord(BaseHTTPRequestHandler):
    """Execute Webhook, as Discord documents it. `script` gives other answers, by request number."""

    def do_POST(self):
        server, address = self.server, urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append((server.clock.now, parse_qs(address.query), body))
        status, answer, headers = server.script.get(len(server.requests), (200, {"id": "1"}, {}))
        if address.path != f"/api/webhooks/42/{TOKEN}":
            status, answer = 404, {"message": f"Unknown Webhook {self.path}", "code": 10015}
        elif not self.headers["User-Agent"].startswith("DiscordBot ("):
            status = 403
        elif not body["content"].strip() or units(body["content"]) > 2000:
            status, answer = 400, {"message": "Invalid Form Body", "code": 50035}
        if status == 200:
            server.channel.append(body["content"])
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def discord(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Discord) as server:
        server.requests, server.channel, server.script, server.clock = [], [], {}, Clock()
        server.url = f"http://127.0.0.1:{server.server_port}/api/webhooks/42/{TOKEN}"
        monkeypatch.setattr(webhook, "time", server.clock)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def saga(game):
    game("character add A\nadventure start Quest\nsession start\nnote he lies --secret")
    for number in range(3):
        game(f"note @everyone {number} " + "word " * 300)
    return game


def test_it_is_the_tables_view_unless_told_and_is_cut_between_paragraphs(saga):
    messages = saga("export --recap --format discord")["messages"]
    assert [message.count("word") for message in messages] == [300] * 3
    assert not any(text in "".join(messages) for text in ("he lies", "@everyone"))
    assert "he lies" in saga("export --format discord --as gm")["text"]
    assert "####" not in saga("export --format discord")["text"]


PIECES = ("word ", "End. ", "*", "\\", "🐉", "\n", "# ", "-", "||", ":smile:", "<@1>", "x", "~~")


@settings(max_examples=20, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.integers(1, 700)), min_size=1, max_size=4))
def test_any_note_arrives_whole_as_text_in_messages_that_fit(runs):
    text = "START" + "".join(piece * count for piece, count in runs)
    with scratch_game() as game:
        game.campaign.send(WriteNote(text=text))
        recap = game("export --recap --format discord")["messages"]
        game("undo")
        struck = game("export --format discord")["messages"]
    assert all(0 < units(message) <= 2000 for message in (*recap, *struck))
    lines = "\n".join(recap).removeprefix("# Essai").split("\n")
    bare = [re.sub(r"\\\W", "x", line) for line in lines]
    assert not any(re.search(r"[*\\|~<]|^[#-]|:smile:", line) for line in bare)
    shown = re.sub(r"\\(\W)", r"\1", "\n".join(lines)).replace("\u200b", "")
    assert "".join(shown.split()) == "".join(text.split())


def test_it_posts_in_order_with_no_ping_and_records_nothing(saga, discord):
    head = saga.campaign.stream.head
    answer = saga(f"export --recap --post {discord.url}?thread_id=7")
    assert discord.channel == saga("export --recap --format discord")["messages"]
    assert answer["posted"] == 3 and TOKEN not in json.dumps(answer)
    for _, query, body in discord.requests:
        assert query == {"thread_id": ["7"], "wait": ["true"]}
        assert body["allowed_mentions"] == {"parse": []}
    assert saga.campaign.stream.head == head


def test_it_waits_when_told_to(saga, discord):
    discord.script = {
        1: (429, {"retry_after": 1.5, "global": False}, {"Retry-After": "2"}),
        2: (200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "4"}),
        3: (429, "slow down", {"Retry-After": "3"}),
    }
    assert saga(f"export --recap --post {discord.url}")["posted"] == len(discord.channel) == 3
    assert [time for time, _, _ in discord.requests] == [0, 1.5, 5.5, 8.5, 8.5]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((500, {}, {}), "webhook.refused"),
        ((307, {}, {"Location": "/elsewhere"}), "webhook.refused"),
        ((429, {"retry_after": 3600}, {}), "webhook.too-many"),
    ],
)
def test_a_failure_says_how_far_it_got_and_how_to_finish(saga, discord, answer, cause):
    discord.script = {2: answer}
    refusal = saga.refuses(
        f"export --recap --post {discord.url}", "webhook.stopped", sent=1, next=2
    )
    assert refusal.message.values["cause"].key == cause and len(discord.requests) == 2
    saga(f"export --recap --post {discord.url} --from 2")
    assert discord.channel == saga("export --recap --format discord")["messages"]


def test_no_error_shows_the_address(saga, discord, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        silent = f"http://127.0.0.1:{deaf.getsockname()[1]}/hook/{TOKEN}"
        refusals = [saga.refuses(f"export --post {silent}", "webhook.not-begun")]
    refusals += [
        saga.refuses(f"export --post {discord.url}x", "webhook.unknown"),
        saga.refuses(
            f"export --post {discord.url.removeprefix('http://')}", "webhook.not-an-address"
        ),
        saga.refuses(f"export {discord.url}", "usage.too-many"),
        saga.refuses(f"export --format {discord.url}", "input.unknown"),
        saga.refuses(f"export --format html --post {discord.url}", "webhook.only-discord"),
    ]
    assert not any(TOKEN in refusal.render(lang) for refusal in refusals for lang in ("en", "fr"))
    assert not discord.channel


def test_no_script_and_no_console_may_post(saga, discord, tmp_path):
    with refusing("webhook.not-here"):
        run(saga.campaign, f"export --post {discord.url}")
    Path("post.txt").write_text(f"export --post {discord.url.replace('webhooks', 'other')}")
    done = edad("-c", saga.location, "run", "post.txt", cwd=Path())
    assert done.returncode == 1 and "may not post" in done.stderr and TOKEN not in done.stderr
    assert not discord.requests
