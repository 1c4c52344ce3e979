"""A request's body as bytes."""

from typing import Any

from reach.adapters.base import Outgoing, Refused
from reach.adapters.http.markup import soap_envelope, xml_document
from reach.adapters.http.spec import HttpSpec
from reach.adapters.http.styles import DEFAULT, all_pairs
from reach.adapters.messages import ErrorText
from reach.adapters.templates import render_mapping, sole_name
from reach.jsonio import as_text, dumps


def encode(call: Outgoing[HttpSpec], body: Any) -> tuple[bytes, dict[str, str]]:
    """The bytes, and the headers that describe them."""
    spec = call.spec
    headers = {}
    match spec.format:
        case "form":
            content, kind = _form(spec, _fields(body)), "application/x-www-form-urlencoded"
        case "multipart":
            content, kind = _multipart(spec, _fields(body))
        case "xml":
            content, kind = xml_document(spec.xml, body), "application/xml; charset=utf-8"
        case "soap":
            content = soap_envelope(spec, body, render_mapping(spec.soap.header, call.arguments))
            kind = f'application/soap+xml; charset=utf-8; action="{spec.soap.action}"'
            if str(spec.soap.version) == "1.1":
                kind, headers["SOAPAction"] = "text/xml; charset=utf-8", f'"{spec.soap.action}"'
        case "text":
            content, kind = as_text(body).encode(), "text/plain; charset=utf-8"
        case _:
            content, kind = dumps(body), "application/json"
    headers["Content-Type"] = spec.content_type or kind
    return content, headers


def _fields(body: Any) -> dict[str, Any]:
    if not isinstance(body, dict):
        raise Refused("invalid_argument", ErrorText("form_not_object"))
    return body


def _form(spec: HttpSpec, fields: dict[str, Any]) -> bytes:
    arguments = {key: name for name, key in spec.rename.items() if name not in spec.placed}
    if isinstance(spec.body, dict):
        arguments |= {key: name for key, template in spec.body.items() if (name := sole_name(template))}
    styled = [
        (key, value, spec.styles.get(arguments.get(key, key), DEFAULT)) for key, value in fields.items()
    ]
    return "&".join(map("=".join, all_pairs(styled))).encode()


def _multipart(spec: HttpSpec, fields: dict[str, Any]) -> tuple[bytes, str]:
    import httpx

    parts = [
        (name, (name if name in spec.files else None, as_text(item).encode(), _part_type(spec, name, item)))
        for name, value in fields.items()
        for item in (value if isinstance(value, list) else [value])
        if item is not None
    ]
    if not parts:
        return b"--empty--\r\n", "multipart/form-data; boundary=empty"
    request = httpx.Request("POST", "", files=parts)
    return request.read(), request.headers["Content-Type"]


def _part_type(spec: HttpSpec, name: str, value: Any) -> str | None:
    if name in spec.files:
        return "application/octet-stream"
    return "application/json" if isinstance(value, dict | list) else None
