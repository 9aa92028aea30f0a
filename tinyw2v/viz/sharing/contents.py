"""What one object holds, found out without running any of its code."""

import dis
import gc
import inspect
import sys
import types
from argparse import Namespace
from collections import ChainMap, UserDict, UserList, deque
from collections.abc import Iterator, MappingView
from contextlib import suppress
from enum import Enum, auto
from functools import lru_cache, partial
from itertools import islice
from numbers import Number
from pathlib import PurePath
from typing import Any

import numpy as np

from tinyw2v.internals.learners_code import author, class_author
from tinyw2v.viz.sharing import tensors


class Form(Enum):
    PLAIN = auto()  # can hold no array: a number, a string, a library's function
    ARRAY = auto()
    TENSOR = auto()  # an array, and the holder of its gradient
    SEQUENCE = auto()
    MAPPING = auto()
    SET = auto()
    OBJECT = auto()
    SCOPE = auto()  # a learner's function, class or module
    ITERATOR = auto()  # such as a zip: what it will give is watched, but not shown
    OPAQUE = auto()  # an object of another library


VALUES = (Number, str, bytes, np.bool, np.datetime64, types.NoneType, range, slice)
INERT = (Enum, PurePath, np.dtype, np.ufunc, np.random.Generator, np.random.RandomState)
ROUTINES = (types.BuiltinFunctionType, type(np.sum), types.EllipsisType, staticmethod)
INSIDES = (types.CodeType,)  # of a generator
TORCH_VALUES = ("torch.dtype", "torch.device", "torch._C.Generator")
RECORDS = (types.SimpleNamespace, Namespace, UserDict, UserList, ChainMap, partial)
BASES: dict[Form, tuple[Any, ...]] = {
    Form.PLAIN: VALUES + INERT + ROUTINES + INSIDES,
    Form.ARRAY: (np.ndarray,),
    Form.SEQUENCE: (list, tuple, deque),
    Form.MAPPING: (dict,),
    Form.SET: (set, frozenset),
    Form.SCOPE: (types.FunctionType, types.MethodType, type, types.ModuleType),
    Form.OBJECT: RECORDS,  # of a library, but they are there to hold a learner's things
}
COLLECTIONS = BASES[Form.SEQUENCE] + BASES[Form.MAPPING] + BASES[Form.SET]


@lru_cache(maxsize=1024)
def class_form(cls: type) -> Form:
    for form, bases in BASES.items():
        if issubclass(cls, bases):
            return form
    if cls is object or f"{cls.__module__}.{cls.__name__}" in TORCH_VALUES:
        return Form.PLAIN
    if class_author(cls) != "library":
        return Form.OBJECT
    is_pythons = cls.__module__ in ("builtins", "itertools")
    if is_pythons and issubclass(cls, Iterator | MappingView):
        return Form.ITERATOR
    return Form.OPAQUE


def form_of(value: Any) -> Form:
    cls: Any = type(value)
    form = class_form(cls)
    if form is Form.SEQUENCE and _is_like_a_shape(value):
        return Form.PLAIN
    if form is Form.SCOPE and not _is_learners(value):
        return Form.PLAIN
    if form in (Form.OBJECT, Form.OPAQUE) and "torch" in sys.modules:
        if tensors.is_a(value, "Tensor"):
            return Form.OPAQUE if tensors.obstacle(value) else Form.TENSOR
        if tensors.is_a(value, "nn.Module") or tensors.is_a(value, "optim.Optimizer"):
            return Form.OBJECT
    if form is Form.OPAQUE and _has_public_arrays(value):
        return Form.OBJECT
    return form


def _is_like_a_shape(value: Any) -> bool:
    is_tuple = issubclass(type(value), tuple) and not hasattr(type(value), "_fields")
    return is_tuple and len(value) <= 8 and all_plain(value)


def _is_learners(value: Any) -> bool:
    """For a class, function or module. Any method counts: it leads to its object."""
    if issubclass(type(value), type):
        return class_author(value) == "learner"
    module = value.__name__ if inspect.ismodule(value) else value.__module__
    return inspect.ismethod(value) or author(module) == "learner"


def _has_public_arrays(value: Any) -> bool:
    members = _own(value).items()
    return any(type(v) is np.ndarray and name[:1] != "_" for name, v in members)


def kind_of(value: Any) -> str:
    obstacle = tensors.obstacle(value) if tensors.is_a(value, "Tensor") else ""
    return f"{obstacle} {type(value).__name__}".strip()


def all_plain(values: Any) -> bool:
    return all(class_form(cls) is Form.PLAIN for cls in set(map(type, values)))


def plain_text(value: Any) -> str:
    """A short text that is the same on every run: it has no address in it."""
    cls = type(value)
    if issubclass(cls, float | np.floating):
        return f"{float(value):z.4g}"
    if issubclass(cls, str):
        return repr(str.__getitem__(value, slice(60)))
    if issubclass(cls, tuple) and form_of(value) is Form.PLAIN:
        return f"({', '.join(map(plain_text, value))}{',' * (len(value) == 1)})"
    if issubclass(cls, int) and int.bit_length(value) > 200:
        return "a huge int"
    if issubclass(cls, int | complex | np.number | np.bool | None):
        return str(value)
    return "--" if value is np.ma.masked else cls.__name__


def entries(obj: Any, most: int) -> tuple[list, list, int]:
    """The first keys and values of a collection, and its size. A list has no keys."""
    if issubclass(type(obj), np.ndarray):
        values = np.asarray(obj).flat[:most].tolist()
        return list(islice(np.ndindex(obj.shape), most)), values, obj.size
    base = next((base for base in COLLECTIONS if issubclass(type(obj), base)), None)
    if base is None:
        return [], [], 0
    first, size = list(islice(base.__iter__(obj), most)), base.__len__(obj)
    if base in BASES[Form.MAPPING]:
        return first, list(islice(base.values(obj), most)), size
    return [], first, size


def attributes(obj: Any) -> dict[str, Any]:
    """What an object holds of its own, by label, in its __dict__ or its __slots__."""
    found = {}
    cls: Any = type(obj)
    for name, slot in _slots(cls):
        with suppress(AttributeError):  # not set yet
            found[name] = slot.__get__(obj)
    return {f".{name}": value for name, value in (found | _own(obj)).items()}


def sources(iterator: Any) -> dict[str, Any]:
    """What an iterator takes its entries from. Asking it for them would use it up."""
    found = [obj for obj in gc.get_referents(iterator) if type(obj) is not type]
    return {f"'s source {i}".removesuffix(" 1"): obj for i, obj in enumerate(found, 1)}


def inherited(cls: type) -> dict[str, Any]:
    """The data that the learner wrote into a class and its bases."""
    bases = [base for base in reversed(cls.__mro__) if class_author(base) == "learner"]
    members = {
        f".{name}": member
        for base in bases
        for name, member in vars(base).items()
        if not name.startswith(("__", "_abc_"))
        if callable(member) or not hasattr(type(member), "__get__")  # no property
    }
    return _data(members)


def scope(obj: Any) -> dict[str, Any]:
    """The data of a class or module, or that a function remembers."""
    if inspect.ismethod(obj):
        return {".__self__": obj.__self__}
    if inspect.isclass(obj):
        return inherited(obj)
    found = {f".{k}": v for k, v in _own(obj).items() if not k.startswith("__")}
    if inspect.isfunction(obj):
        code = obj.__code__
        names = reversed(code.co_varnames[: code.co_argcount])
        kept = dict(zip(names, reversed(obj.__defaults__ or ()), strict=False))
        for name, cell in zip(code.co_freevars, obj.__closure__ or (), strict=True):
            with suppress(ValueError):  # not set yet
                kept[name] = cell.cell_contents
        kept |= obj.__kwdefaults__ or {}
        found |= {f"'s {k}": v for k, v in kept.items() if not k.startswith("__")}
    return _data(found)


def _data(members: dict[str, Any]) -> dict[str, Any]:
    """Without functions, classes and modules, which lead on to ever more of them."""
    code = Form.PLAIN, Form.SCOPE
    return {label: v for label, v in members.items() if form_of(v) not in code}


@lru_cache(maxsize=256)
def scratch(cls: type) -> frozenset[str]:
    """The labels of private attributes that our own code sets, and no other code."""
    stored: dict[bool, set[str]] = {True: set(), False: set()}
    for base in [base for base in cls.__mro__ if class_author(base) != "library"]:
        for method in filter(inspect.isfunction, vars(base).values()):
            stored[class_author(base) == "us"] |= {
                f".{step.argval}"
                for step in dis.get_instructions(method)
                if step.opname == "STORE_ATTR" and step.argval.startswith("_")
            }
    return frozenset(stored[True] - stored[False])


def _own(obj: Any) -> dict[str, Any]:
    try:
        return {str(k): v for k, v in object.__getattribute__(obj, "__dict__").items()}
    except AttributeError:
        return {}


@lru_cache(maxsize=256)
def _slots(cls: type) -> list[tuple[str, Any]]:
    return [
        (name, member)
        for base in cls.__mro__
        for name, member in vars(base).items()
        if inspect.ismemberdescriptor(member) and not name.startswith("__")
    ]
