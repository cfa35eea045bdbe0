#pragma once

// smolagents' exceptions, and its words for each gate.

#include "policy/block.h"
#include "runtime/errors.h"
#include "syntax/node.h"

namespace gatewalk::smolagents {

using namespace runtime;

/// What `__module__` is for the executor's classes, and for the user's.
constexpr std::string_view kExecutorModule = "smolagents.local_python_executor";

/// A ValueError, whatever Python itself would have raised.
extern Type InterpreterError;
/// `return`, `break` and `continue`, when a handler or a context manager gets to see them.
extern Type ReturnException;
extern Type BreakException;
extern Type ContinueException;

/// Whether smolagents replaces this failure of a subscript with its own error.
inline bool isLookupFailure(const Error& error) {
    return error.is(KeyError) || error.is(IndexError) || error.is(TypeError);
}

/// The words and the exception for a refusal that needs no more than its gate and subject to describe it.
std::string messageFor(const policy::Block& block);
Error* errorFor(const policy::Block& block);
/// Refuses with `message`, and names the quirk if the refusal is one.
[[noreturn]] void refuseWith(policy::Block block, std::string_view message, Type& type = InterpreterError);
[[noreturn]] void refuseDunderCall(policy::Block block, std::string_view name);
/// Refuses a node that the executor has no code for.
[[noreturn]] void refuseSyntax(const syntax::Node& node, std::string_view quirk, std::string_view message,
                               Type& type = InterpreterError);
[[noreturn]] void refuseUnsupported(const syntax::Node& node);
/// `form` is "of" or "from".
void passImportGate(std::string_view module, std::string_view form, syntax::Range range);
/// For reading an attribute.
void passDunderGate(std::string_view attribute);
/// The check on every value that an expression gives.
void passResultGate(Value value);

} // namespace gatewalk::smolagents
