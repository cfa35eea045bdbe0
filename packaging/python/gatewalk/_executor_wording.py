"""smolagents' words for a failure, which it and its users' code look for. They go before Python's traceback."""

import ast
import contextlib
import re

from ._results import Json, Step, StepError


def refusal_in_its_words(block: Json, imports: list[str]) -> str:
    subject, message = block["subject"], block["message"]
    match block["gate"]:
        case "import":
            return f"Import of {subject} is not allowed. Authorized imports are: {imports}"
        case "dunder" if message.startswith("calling"):
            return f"Forbidden call to dunder function: {subject}"
        case "dunder":
            return f"Forbidden access to dunder attribute: {subject}"
        case "value" if "the module" in message:
            return f"Forbidden access to module: {subject}"
        case "value":
            return f"Forbidden access to function: {subject.rpartition('.')[2]}"
    match block["rule"]:
        case "limits.operations":
            return f"Reached the max number of operations of {subject}."
        case "limits.while_iterations":
            return f"Maximum number of {subject} iterations in While loop exceeded"
    return ""


def failure_in_its_words(step: Step, code: str) -> str:
    """Empty unless an exception ended the step."""
    error = step.error
    if not error or step.status != "error" or not error.raw["traceback"]:
        return ""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        tree, lines = ast.parse(code), re.split(r"\r\n?|\n", code)
        outermost = error.raw["traceback"][0]
        if outermost["source_step"] == step.raw["step"]:
            nodes = nodes_at(tree, lines, error.raw) if error.raw["source_step"] == step.raw["step"] else []
            cause = cause_in_its_words(error, tree, nodes) or f"{error.type}: {error.message}"
            return f"Code execution failed at line '{lines[outermost['line'] - 1].strip()}' due to: {cause}"
    return ""


def nodes_at(tree: ast.AST, lines: list[str], place: Json) -> list[ast.AST]:
    def offset(line: int, column: int) -> tuple[int, int]:
        return line, len(lines[line - 1][: column - 1].encode())

    wanted = *offset(place["line"], place["column"]), *offset(place["end_line"], place["end_column"])
    ends = "lineno", "col_offset", "end_lineno", "end_col_offset"
    return [node for node in ast.walk(tree) if tuple(getattr(node, end, None) for end in ends) == wanted]


def cause_in_its_words(error: StepError, tree: ast.AST, nodes: list[ast.AST]) -> str:
    """Empty where they are Python's."""
    unbound = re.match(r"name '(\w+)' is not defined", error.message) if error.type == "NameError" else None
    match nodes[-1:]:
        case [ast.Delete()] if unbound:
            return f"Cannot delete name '{unbound[1]}': name is not defined"
        case [ast.Name() as name] if unbound:
            if any(isinstance(node, ast.Call) and node.func is name for node in ast.walk(tree)):
                return f"Forbidden function evaluation: '{name.id}' is neither a tool nor defined or imported before"
            return f"The variable `{name.id}` is not defined."
        case [ast.Subscript() as node] if error.type in ("KeyError", "IndexError", "TypeError"):
            subject = f"{shown(node.value, error)} with '{shown(node.slice, error)}'"
            hint = f". Maybe you meant one of these indexes instead: {error.suggestions}" if error.suggestions else ""
            return f"Could not index {subject}: {error.type}: {error.message}{hint}"
        case [ast.Call()] if kind := re.search(r"argument after \*\* must be a mapping, not (\w+)$", error.message):
            return f"Cannot unpack non-dict value in **kwargs: {kind[1]}"
        case [ast.Assign() | ast.For()] if re.match(r"(too many|not enough) values to unpack", error.message):
            return "Cannot unpack tuple of wrong size"
    return ""


def shown(node: ast.expr, error: StepError) -> str:
    """Its value where that is known, and otherwise its code."""
    if isinstance(node, ast.Constant):
        return str(node.value)
    return str(error.raw["values"].get(code := ast.unparse(node), code))
