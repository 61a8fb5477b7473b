"""Which names a Python file binds, and which it reads from its top level."""

import ast
import warnings
from collections.abc import Iterable, Iterator

from placeholder_guard.usage.files import File

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_SCOPES = (*_FUNCTIONS, *_COMPREHENSIONS, ast.ClassDef)
_ABSENCE_ERRORS = {"ImportError", "ModuleNotFoundError", "AttributeError", "NameError"}


def parse(file: File) -> ast.Module | None:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(file.text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def names_in(nodes: Iterable[ast.AST | None]) -> set[str]:
    """Every name and attribute that is written anywhere in these nodes."""
    inner = (node for outer in nodes if outer for node in ast.walk(outer))
    return {name for node in inner if (name := getattr(node, "id", getattr(node, "attr", "")))}


def bound_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return [name]
        case ast.alias():
            return [node.asname or node.name.partition(".")[0]]
        case ast.MatchMapping(rest=str(name)):
            return [name]
    # Functions, classes, caught exceptions, patterns and type parameters all have a `name`.
    return [label] if isinstance(label := getattr(node, "name", None), str) else []


def bound_in(scope: ast.AST) -> set[str]:
    """The names of a module, class or function. A wildcard import binds `*`."""
    names, pending = set(), list(ast.iter_child_nodes(scope))
    while pending:
        node = pending.pop()
        names.update(bound_by(node))
        if isinstance(node, _COMPREHENSIONS):
            pending += [each.target for each in ast.walk(node) if isinstance(each, ast.NamedExpr)]
        elif not isinstance(node, _SCOPES):
            pending += ast.iter_child_nodes(node)
    return names


def top_level(tree: ast.Module) -> set[str]:
    names, pending = bound_in(tree), list[ast.AST](tree.body)
    while pending:
        if isinstance(node := pending.pop(), ast.Global):
            names.update(node.names)
        elif not isinstance(node, ast.expr):
            pending += ast.iter_child_nodes(node)
    return names


def needed(tree: ast.Module) -> Iterator[tuple[ast.AST, frozenset[str]]]:
    """Each node, with the local names around it. Code that expects a missing name is left out."""
    pending: list[tuple[ast.AST, frozenset[str], frozenset[str]]]
    pending = [(tree, frozenset(), frozenset())]
    while pending:
        node, local, enclosing = pending.pop()
        yield node, local
        if isinstance(node, ast.Name | ast.Constant):
            continue
        if isinstance(node, ast.ClassDef):
            # A method cannot see the names of its class, only the class's type parameters.
            local = local.union(bound_in(node))
            enclosing = enclosing.union(*map(bound_by, getattr(node, "type_params", ())))
        elif isinstance(node, _SCOPES) or hasattr(node, "type_params"):
            enclosing = enclosing.union(bound_in(node))
            local = local | enclosing
        excused = _excused(node)
        for child in reversed(list(ast.iter_child_nodes(node))):
            if child not in excused:
                # A function's defaults and decorators do see the names of its class.
                is_body = isinstance(node, _FUNCTIONS) and isinstance(child, ast.stmt)
                pending.append((child, enclosing if is_body else local, enclosing))


def _excused(node: ast.AST) -> list[ast.stmt]:
    match node:
        case ast.Try() if names_in(handler.type for handler in node.handlers) & _ABSENCE_ERRORS:
            return node.body
        case ast.With() if names_in(node.items) & _ABSENCE_ERRORS:
            return node.body
        case ast.If() if names_in([node.test]) & {"hasattr", "locals", "globals", "dir"}:
            return node.body
    return []
