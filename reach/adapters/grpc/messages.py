"""A method's message types, from a descriptor file or the server, and messages as plain data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import grpc
from google.protobuf import descriptor_pb2, descriptor_pool, json_format, message_factory
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import DecodeError
from grpc_reflection.v1alpha import reflection_pb2

from reach.adapters.base import Refused
from reach.adapters.messages import ErrorText
from reach.adapters.outcome import shortened, unreadable

_LONG = (FieldDescriptor.CPPTYPE_INT64, FieldDescriptor.CPPTYPE_UINT64)
_NEEDS_FILE = "Name a `descriptor` file made by `protoc --include_imports --descriptor_set_out=FILE`."


@dataclass(frozen=True)
class MethodCodec:
    """Converts one method's messages to and from plain data."""

    request: Any
    reply: Any
    streams: bool
    pool: Any

    def encoded(self, fields: dict[str, Any]) -> bytes:
        """The request's bytes."""
        # The JSON parser is slow on long texts, and they need no parsing.
        texts = {name: fields[name] for name in self._text_fields if isinstance(fields.get(name), str)}
        others = {name: value for name, value in fields.items() if name not in texts}
        try:
            message = json_format.ParseDict(others, self.request(**texts), descriptor_pool=self.pool)
        except (json_format.ParseError, ValueError) as error:
            raise Refused("invalid_argument", shortened(str(error).splitlines()[0])) from None
        return bytes(message.SerializeToString())

    @cached_property
    def _text_fields(self) -> list[str]:
        plain = (f for f in self.request.DESCRIPTOR.fields if not f.is_repeated and not f.containing_oneof)
        return [field.name for field in plain if field.type == FieldDescriptor.TYPE_STRING]

    def decoded(self, raw: bytes) -> Any:
        """A reply as plain data."""
        try:
            data = json_format.MessageToDict(
                self.reply.FromString(raw),
                preserving_proto_field_name=True,
                always_print_fields_with_no_presence=True,
                descriptor_pool=self.pool,
            )
        except (DecodeError, json_format.Error, TypeError, ValueError):
            raise unreadable(ErrorText("grpc_reply_type", kind=self.reply.DESCRIPTOR.full_name)) from None
        return _with_numbers(data, self.reply.DESCRIPTOR)


def _with_numbers(data: Any, message: Any) -> Any:
    """Protobuf's JSON writes 64-bit integers as text, which could be neither summed nor compared."""
    if message.full_name in ("google.protobuf.Int64Value", "google.protobuf.UInt64Value"):
        return int(data)
    if message.full_name.startswith("google.protobuf."):
        return data
    for field in message.fields:
        if field.name in data and (field.message_type or field.cpp_type in _LONG):
            data[field.name] = _field_value(data[field.name], field)
    return data


def _field_value(value: Any, field: Any) -> Any:
    inner = field.message_type
    if inner and inner.GetOptions().map_entry:
        return {key: _field_value(item, inner.fields_by_name["value"]) for key, item in value.items()}

    def converted(item: Any) -> Any:
        if inner:
            return _with_numbers(item, inner)
        return int(item) if field.cpp_type in _LONG else item

    return [converted(item) for item in value] if field.is_repeated else converted(value)


def from_file(path: Path, name: str) -> MethodCodec:
    """Reads message types from a descriptor file."""
    try:
        files = descriptor_pb2.FileDescriptorSet.FromString(path.read_bytes()).file
    except (OSError, DecodeError):
        raise Refused("misconfigured", f"{path.name} is not a descriptor set. {_NEEDS_FILE}") from None
    return _method(files, name)


async def by_reflection(channel: Any, name: str, metadata: Sequence[tuple[str, str]]) -> MethodCodec:
    """Asks the server for its message types."""
    for version in ("v1alpha", "v1"):
        # The two versions have the same messages. A stream of one request is the same on the wire as
        # a single request, and cannot race with the server's refusal.
        ask = channel.unary_stream(
            f"/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo",
            reflection_pb2.ServerReflectionRequest.SerializeToString,
            reflection_pb2.ServerReflectionResponse.FromString,
        )
        try:
            return _method(await _reflected_files(ask, name.strip("/").partition("/")[0], metadata), name)
        except grpc.aio.AioRpcError as error:
            if error.code() != grpc.StatusCode.UNIMPLEMENTED:
                raise
    raise Refused("misconfigured", f"The server has no reflection. {_NEEDS_FILE}")


async def _reflected_files(ask: Any, service: str, metadata: Sequence[tuple[str, str]]) -> Iterable[Any]:
    files: dict[str, Any] = {}
    asked: set[str] = set()
    requests = [reflection_pb2.ServerReflectionRequest(file_containing_symbol=service)]
    while requests:
        async for reply in ask(requests.pop(), metadata=metadata):
            for raw in reply.file_descriptor_response.file_descriptor_proto:
                file = descriptor_pb2.FileDescriptorProto.FromString(raw)
                files[file.name] = file
        missing = {name for file in files.values() for name in file.dependency} - files.keys() - asked
        asked |= missing
        requests += [reflection_pb2.ServerReflectionRequest(file_by_filename=name) for name in missing]
    return files.values()


def _method(files: Iterable[Any], name: str) -> MethodCodec:
    pool, waiting = descriptor_pool.DescriptorPool(), {file.name: file for file in files}

    def add(file_name: str) -> None:
        if file := waiting.pop(file_name, None):
            for dependency in file.dependency:
                add(dependency)
            pool.Add(file)

    try:
        for file_name in list(waiting):
            add(file_name)
        found = pool.FindMethodByName(name.strip("/").replace("/", "."))
    except KeyError:
        raise Refused("misconfigured", f"There is no method `{name}`.") from None
    except TypeError:
        raise Refused("misconfigured", f"A file that the service imports is missing. {_NEEDS_FILE}") from None
    if found.client_streaming:
        raise Refused("misconfigured", f"`{name}` takes a stream, and a call sends one message.")
    classes = map(message_factory.GetMessageClass, (found.input_type, found.output_type))
    return MethodCodec(next(classes), next(classes), found.server_streaming, pool)
