"""XML and SOAP, to and from plain data."""

import re
from dataclasses import dataclass
from typing import Any
from xml.parsers.expat import ExpatError

import xmltodict

from reach.adapters.base import Refused
from reach.adapters.http.spec import HttpSpec, Xml
from reach.adapters.messages import ErrorText
from reach.errors import InputError
from reach.jsonio import as_text, check_depth

_ENVELOPES = {
    "1.1": "http://schemas.xmlsoap.org/soap/envelope/",
    "1.2": "http://www.w3.org/2003/05/soap-envelope",
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class SoapFault:
    """A SOAP fault's dotted code and its words."""

    code: str
    message: str


def xml_document(xml: Xml, body: Any) -> bytes:
    """Writes a body as XML."""
    return _written(_element(xml, body))


def soap_envelope(spec: HttpSpec, body: Any, header: dict[str, Any]) -> bytes:
    """Writes a body and a header as a SOAP request."""
    envelope: dict[str, Any] = {"@xmlns:soap": _ENVELOPES[str(spec.soap.version)]}
    if header:
        envelope["soap:Header"] = header
    return _written({"soap:Envelope": envelope | {"soap:Body": _element(spec.xml, body)}})


def _element(xml: Xml, body: Any) -> dict[str, Any]:
    if not isinstance(body, dict):
        raise Refused("invalid_argument", ErrorText("xml_not_object"))
    fields = {name: value for name, value in body.items() if value is not None}
    if xml.namespace and not xml.qualified:
        return {f"ns:{xml.root}": {"@xmlns:ns": xml.namespace} | fields}
    return {str(xml.root): ({"@xmlns": xml.namespace} if xml.namespace else {}) | fields}


def _written(document: dict[str, Any]) -> bytes:
    try:
        text: str = xmltodict.unparse(document)
    except ValueError as error:
        raise Refused("invalid_argument", ErrorText("xml_unwritable", cause=error)) from None
    if _NOT_IN_XML.search(text):
        raise Refused("invalid_argument", ErrorText("xml_control_character"))
    # A parser would read a bare carriage return as a line feed.
    return text.replace("\r", "&#13;").encode()


def read_xml(text: bytes | str, xml: Xml) -> tuple[str, Any]:
    """The outer element's name and content, without namespaces. Every value is text."""
    try:
        document = xmltodict.parse(text, postprocessor=_local, force_list=xml.lists, disable_entities=True)
    except (ExpatError, ValueError, LookupError) as error:
        raise InputError(ErrorText("reply_bad_xml", cause=error)) from None
    check_depth(document)
    [(name, content)] = document.items()
    return name, content


def _local(path: Any, key: str, value: Any) -> tuple[str, Any] | None:
    if key.startswith("@xmlns") or (key.startswith("@") and key.endswith((":type", ":nil"))):
        return None
    if isinstance(value, dict) and value.keys() <= {"#text"}:
        value = value.get("#text")
    return ("@" if key.startswith("@") else "") + key.lstrip("@").rpartition(":")[2], value


def soap_content(envelope: Any) -> Any:
    """What the operation's reply element holds, or a `SoapFault`."""
    if not isinstance(envelope, dict) or "Body" not in envelope:
        raise InputError(ErrorText("reply_not_soap"))
    body = envelope["Body"] if isinstance(envelope["Body"], dict) else {}
    if "Fault" not in body:
        return next((content for name, content in body.items() if not name.startswith("@")), None)
    fault = body["Fault"] if isinstance(body["Fault"], dict) else {}
    codes, level = [fault.get("faultcode")], fault.get("Code")
    while isinstance(level, dict):
        codes.append(level.get("Value"))
        level = level.get("Subcode")
    reason = fault.get("faultstring") or fault.get("Reason") or ""
    while isinstance(reason, dict | list):
        reason = reason[0] if isinstance(reason, list) else reason.get("Text") or reason.get("#text") or ""
    return SoapFault(".".join(as_text(code).rpartition(":")[2] for code in codes if code), as_text(reason))
