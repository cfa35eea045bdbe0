#pragma once

#include "runtime/errors.h"

namespace gatewalk::runtime {

extern Type BaseExceptionGroup;
/// It has two bases, so each interpreter makes its own.
Type* exceptionGroupType();

/// Empty unless `error` is a group.
Values groupMembersOf(Error* error);

/// The parts of `error` that `classes` match and do not match, as `except*` divides it. Either may be None.
struct GroupSplit {
    Value matching;
    Value rest;
};
GroupSplit splitGroup(Error* error, Value classes);

/// What leaves a `try` with `except*` that caught `original`, given what its handlers raised and the `rest` that none
/// matched. None if nothing does.
Value recombineGroup(Error* original, Values raised, Value rest);

/// `raise value`: an instance, or a class to call.
Error* errorFrom(Value value, std::string_view what = "exceptions");

} // namespace gatewalk::runtime
