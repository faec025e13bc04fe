"""Writes, saves, runs and heals a test on Gitea through the official Python MCP client.

    GITEA_PASSWORD=... python gitea.py DARN GITEA_URL USER

It makes repositories, so use a Gitea that can be thrown away. The UI change is made by
a local proxy. Each answer's size is printed, and the answers are kept in the project's folder.
"""

import asyncio
import http.client
import http.server
import os
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

DARN, GITEA, USER = sys.argv[1:]
edits: dict[bytes, bytes] = {}


class Proxy(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        upstream = http.client.HTTPConnection(urlsplit(GITEA).netloc)
        headers = {name: value for name, value in self.headers.items() if name.lower() != "accept-encoding"}
        upstream.request(self.command, self.path, self.rfile.read(int(self.headers.get("Content-Length", 0))), headers)
        reply = upstream.getresponse()
        streams = "event-stream" in reply.getheader("Content-Type", "")
        body = b"" if streams else reply.read()
        if "text/html" in reply.getheader("Content-Type", ""):
            for old, new in edits.items():
                body = body.replace(old, new)
        self.send_response(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in ("content-length", "transfer-encoding", "connection"):
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        pass


async def main() -> None:
    proxy = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    project = Path(tempfile.mkdtemp())
    print("project:", project)
    password = os.environ["GITEA_PASSWORD"]
    server = StdioServerParameters(command=DARN, args=["mcp", "--timeout", "30s"], cwd=project, env={"GITEA_PASSWORD": password})
    async with stdio_client(server) as (read, write), ClientSession(read, write) as session:
        await session.initialize()
        answers: list[str] = []

        async def call(tool: str, **arguments: Any) -> Any:
            result = await session.call_tool(tool, arguments)
            answers.append(result.model_dump_json(by_alias=True, exclude_none=True))
            (project / f"answer-{len(answers):02}-{tool}.json").write_text(answers[-1])
            print(f"{tool} {arguments}: {len(answers[-1].encode())} bytes", flush=True)
            assert not result.is_error and password not in answers[-1], result.content
            return result.structured_content

        await call("open_page", url=f"http://127.0.0.1:{proxy.server_port}/user/login")
        await call("perform_steps", steps=[f'Log in as "{USER}" with password ${{GITEA_PASSWORD}}'])
        await call("perform_steps", steps=["Open /repo/create"])
        await call("perform_steps", steps=[
            'Type "notes-{unique.word}" into "Repository Name"',
            'Click "Create Repository"',
            'Verify that the page shows "Quick Guide"',
            'Verify that the URL contains "notes-{unique.word}"',
        ])
        print(await call("save_spec", name="A user creates a repository"))
        for large in ("/api/swagger", "/-/admin/config"):
            await call("perform_steps", steps=[f"Open {large}"])
        await call("close_page")
        assert (await call("run_specs"))["passed"] == 1

        edits.update({b'id="repo_name"': b'id="title"', b'for="repo_name"': b'for="title"', b"Create Repository": b"Create the repository"})
        assert (await call("run_specs"))["healed"] == 1
        healed = await call("heal_specs")
        print(healed)
        assert healed["status"] == "PASS" and healed["written"]
        again = await call("run_specs")
        assert again["passed"] == 1 and "healed" not in again

        # A bug: the form no longer sends the name.
        edits[b'name="repo_name"'] = b'name="lost"'
        broken = await call("heal_specs")
        assert broken["status"] == "FAIL" and "written" not in broken
        print(await call("read_failure"))


asyncio.run(main())
