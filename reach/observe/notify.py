"""Tell people, or a caller's own service, by webhook."""

import asyncio
import hashlib
import hmac
import logging
import re
import time
from base64 import b64encode
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from reach.catalog.webhook import Webhook
from reach.errors import ReachError
from reach.jsonio import dumps, loads
from reach.tls import trusted

TIMEOUT_S = 10
# WeCom's limit for a text message, the tightest of the services.
MAX_TEXT_BYTES = 2048
MAX_ANSWER_BYTES = 64 * 1024
_FINE = {"0", "200", "201", "202", "204", "ok", "success", "false"}


class NotifyError(ReachError):
    """A webhook did not take a message. Its address, a secret, is never named."""


async def send(webhook: Webhook, text: str, payload: Mapping[str, Any]) -> None:
    """Chat services get `text`; a `json` webhook gets `payload` with `text` added."""
    now = str(int(time.time()))
    body = dumps(_message(webhook, text, payload, now))
    headers = {"Content-Type": "application/json"}
    if webhook.kind == "json" and webhook.secret:
        signature = hmac.new(webhook.secret.encode(), f"{now}.".encode() + body, hashlib.sha256).hexdigest()
        headers |= {"X-Reach-Timestamp": now, "X-Reach-Signature": f"sha256={signature}"}
    status, answer = await _post(webhook, _address(webhook), body, headers)
    if not 200 <= status < 300:
        raise NotifyError(f"The {webhook.kind} webhook answered HTTP {status}.")
    if refusal := _refusal(webhook, answer):
        raise NotifyError(f"The {webhook.kind} webhook refused the message: {refusal}.")


def _address(webhook: Webhook) -> str:
    """DingTalk takes its signature in the address."""
    if webhook.kind != "dingtalk" or not webhook.secret:
        return webhook.url
    now = str(int(time.time() * 1000))
    signature = hmac.digest(webhook.secret.encode(), f"{now}\n{webhook.secret}".encode(), "sha256")
    query = urlencode({"timestamp": now, "sign": b64encode(signature)})
    return f"{webhook.url}{'&' if '?' in webhook.url else '?'}{query}"


def _message(webhook: Webhook, text: str, payload: Mapping[str, Any], now: str) -> dict[str, Any]:
    if webhook.kind == "json":
        return {"text": text, **payload}
    if webhook.kind == "slack":
        escaped = _shortened(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return {"text": escaped, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    # These read mentions and links from tags even in plain text, and have no escape for them.
    inert = _shortened(text.replace("<", "‹").replace(">", "›"))
    if webhook.kind in ("wecom", "dingtalk"):
        return {"msgtype": "text", "text": {"content": inert}}
    message: dict[str, Any] = {"msg_type": "text", "content": {"text": inert}}
    if webhook.secret:
        # Feishu signs an empty message, with the time and the secret as the key.
        signature = hmac.digest(f"{now}\n{webhook.secret}".encode(), b"", "sha256")
        message |= {"timestamp": now, "sign": b64encode(signature).decode()}
    return message


def _shortened(text: str) -> str:
    """The end stays: it says how to answer."""
    raw, half = text.encode(), MAX_TEXT_BYTES // 2 - 2
    if len(raw) <= MAX_TEXT_BYTES:
        return text
    return f"{raw[:half].decode(errors='ignore')}…{raw[-half:].decode(errors='ignore')}"


async def _post(webhook: Webhook, url: str, body: bytes, headers: dict[str, str]) -> tuple[int, bytes]:
    import httpx

    # At INFO it logs whole URLs.
    logging.getLogger("httpx").setLevel(logging.WARNING)
    answer = b""
    try:
        async with (
            asyncio.timeout(TIMEOUT_S),
            httpx.AsyncClient(timeout=None, trust_env=False, verify=trusted(), proxy=webhook.proxy) as client,
            client.stream("POST", url, content=body, headers=headers) as response,
        ):
            async for chunk in response.aiter_bytes():
                answer += chunk
                if len(answer) > MAX_ANSWER_BYTES:
                    break
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
        raise NotifyError(f"The {webhook.kind} webhook was not reached ({type(error).__name__}).") from None
    return response.status_code, answer


def _refusal(webhook: Webhook, answer: bytes) -> str | None:
    """Chat services fail with HTTP 200. Only the code is kept: their words may repeat the key."""
    if webhook.kind == "slack" and answer.strip() == b"ok":
        return None
    try:
        reply = dict(loads(answer))
    except (ValueError, TypeError):
        return None if webhook.kind == "json" else "its answer is not that service's"
    if webhook.kind == "json":
        return _failure_in(reply)
    if webhook.kind == "slack":
        return None if reply.get("ok") is True else "`ok` is not true"
    code = reply.get("code" if webhook.kind == "feishu" else "errcode")
    if not isinstance(code, int):
        return "its answer has no code"
    return f"code {code}" if code else None


def _failure_in(reply: dict[Any, Any]) -> str | None:
    """What in the answer of a team's own service, or of a chat service taken for one, says that it failed."""
    fields = {str(name).lower().replace("_", ""): value for name, value in reply.items()}
    texts = {name: str(value).lower() for name, value in fields.items()}
    # Services differ on which `code` is success, so their own word for it is believed.
    fine = any(texts.get(name) in _FINE for name in ("msg", "message", "status"))
    for name in ("errcode", "errorcode", *([] if fine else ["code"])):
        if fields.get(name) and texts[name] not in _FINE:
            return f"code {texts[name]}" if re.fullmatch(r"-?\d{1,9}", texts[name]) else f"`{name}` is set"
    failed = [name for name in ("ok", "success") if texts.get(name) == "false"]
    failed += [name for name in ("error", "errors") if fields.get(name) and texts[name] not in _FINE]
    failed += ["status"] if texts.get("status") in ("error", "fail", "failed") else []
    return f"`{failed[0]}` says that it failed" if failed else None
