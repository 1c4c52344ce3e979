"""Calls a Python function."""

import asyncio
import contextvars
import inspect
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator
from typing_extensions import override

from reach.adapters.base import Adapter, AdapterError, OutcomeUnknown, Outgoing, Refused, Result, Spec
from reach.adapters.outcome import check_write, shortened
from reach.adapters.python.signature import FunctionSignature
from reach.catalog import Catalog, Contract
from reach.catalog.validation import LocatedProblem
from reach.errors import InputError
from reach.jsonio import digest, plain

# The event loop's own pool is small and shared, so slow functions get another.
MAX_THREADS = 64


class LiveFunction(str):
    """A function's name that carries the function, so that its contract is still plain data."""

    signature: FunctionSignature

    @override
    def __new__(cls, signature: FunctionSignature) -> Self:
        name = super().__new__(cls, f"{getattr(signature.function, '__module__', '')}:{signature.name}")
        name.signature = signature
        return name

    def __deepcopy__(self, memo: Any) -> Self:
        return self


def _names_a_function(value: Any) -> Any:
    if not isinstance(value, str) or ":" not in value:
        raise ValueError("must be `module:name`")
    return value


class PythonSpec(Spec):
    """The `adapter` block of a Python capability."""

    function: Annotated[Any, AfterValidator(_names_a_function)]
    """`module:name`; the module is looked for in the catalog's folder, then among those installed."""


class PythonAdapter(Adapter[PythonSpec]):
    """Calls functions: plain ones on threads, and coroutines on the event loop."""

    spec = PythonSpec
    needs_upstream = False

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MAX_THREADS, "reach-function")
        self._found: dict[tuple[Path, str], FunctionSignature] = {}

    @override
    def check(self, contract: Contract, spec: PythonSpec, catalog: Catalog) -> Iterator[LocatedProblem]:
        try:
            self._signature(spec, catalog.root)
        except Refused as error:
            yield ["function"], str(error), "Name a function as `module:name`, from the catalog's folder."

    @override
    def describe(self, call: Outgoing[PythonSpec]) -> dict[str, Any]:
        self._signature(call.spec, call.root).bound(call.arguments, call.ctx)
        return {"function": str(call.spec.function), "arguments": call.arguments}

    @override
    async def send(self, call: Outgoing[PythonSpec]) -> Result:
        signature = self._signature(call.spec, call.root)
        run = signature.bound(call.arguments, call.ctx)
        try:
            if signature.is_async:
                value = run()
            else:
                context = contextvars.copy_context()
                value = await asyncio.get_running_loop().run_in_executor(
                    self._threads, context.run, _finished, run
                )
            if inspect.isawaitable(value):
                value = await value
            data = plain([item async for item in value] if inspect.isasyncgen(value) else value)
            return Result(data, notice=check_write(data, call) if call.contract.writes else None)
        except AdapterError:
            raise
        except (Exception, SystemExit) as error:
            raise _fault(error, call.contract) from error

    def _signature(self, spec: PythonSpec, root: Path) -> FunctionSignature:
        if isinstance(spec.function, LiveFunction):
            return spec.function.signature
        if (root, spec.function) not in self._found:
            self._found[root, spec.function] = _load(spec.function, root)
        return self._found[root, spec.function]

    @override
    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


def _finished(run: Any) -> Any:
    """A generator does its work as it is read, so it is read off the loop too."""
    try:
        value = run()
    except StopIteration as error:
        # A future cannot carry this one, and would never finish.
        raise LookupError("Nothing was found.") from error
    return list(value) if inspect.isgenerator(value) else value


def _fault(error: BaseException, contract: Contract) -> AdapterError:
    """A write may have had its effect before it raised; only `Refused` says that it had none."""
    message = shortened(f"{type(error).__name__}: {error}")
    if not contract.writes and isinstance(error, ValueError | LookupError):
        return Refused("business_error", message)
    return OutcomeUnknown(message, retryable=isinstance(error, ConnectionError | TimeoutError))


def _load(reference: str, root: Path) -> FunctionSignature:
    module, _, name = reference.partition(":")
    try:
        if PathFinder.find_spec(module.partition(".")[0], [str(root)]) and not _is_loaded_from(module, root):
            module = f"{_package_of(root)}.{module}"
        function: Any = reduce(getattr, name.split("."), import_module(module))
        return FunctionSignature(function)
    except InputError as error:
        raise Refused("misconfigured", str(error)) from None
    except (Exception, SystemExit) as error:
        reason = str(error).replace(f"{_package_of(root)}.", "")
        raise Refused(
            "misconfigured", f"`{reference}` cannot be loaded: {type(error).__name__}: {reason}."
        ) from None


def _is_loaded_from(module: str, root: Path) -> bool:
    """The program has imported it already, and a second copy would have state of its own."""
    file = getattr(sys.modules.get(module), "__file__", None)
    return file is not None and Path(file).resolve().is_relative_to(root)


def _package_of(root: Path) -> str:
    """Each catalog's modules are a package apart, since two catalogs may both have a `tools.py`."""
    name = f"reach_catalog_{digest(str(root))}"
    if name not in sys.modules:
        sys.modules[name] = module_from_spec(ModuleSpec(name, None, is_package=True))
        sys.modules[name].__path__ = [str(root)]
        # So that they can import each other by their plain names.
        sys.path.append(str(root))
    return name
