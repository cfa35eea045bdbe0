#pragma once

#include "runtime/type.h"
#include "smolagents/unit.h"

namespace gatewalk::smolagents {

class Walker;

/// A `def` or a lambda of the user's.
struct Function : Object {
    static Type kType;

    /// A decorator that smolagents skipped, and whose absence shows only in some uses.
    enum class Decoration : uint8_t { None, Property, StaticMethod, ClassMethod, Cached, Abstract };

    struct Default {
        /// The value that Python would have kept, once that is known.
        Value kept;
        /// A digest of what its expression would have read at the `def`.
        uint64_t inputs;
    };

    static Function* make(Walker& walker, const WalkPoint& definition, const ast::Arguments& parameters, Str* name);
    /// The function itself or the one behind a bound method; otherwise null.
    static Function* behind(Value callable);

    /// The qualified name of the executor's function that stands for it.
    std::string_view wrapperName() const;
    bool isLambda() const { return definition.node->is<ast::Lambda>(); }
    bool isMethod() const { return definition.node->parent->is<ast::ClassDef>(); }

    Walker* walker;
    WalkPoint definition;
    const ast::Arguments* parameters;
    const ast::Scope* scope;
    Str* name;
    uint32_t localCount;
    bool takesSelf;
    /// It is an `__init__` whose return value is dropped.
    bool isInitializer;
    /// In releases where functions last one step: an earlier step's function of this name, which that step's code still
    /// calls.
    Function* earlier;

    // For naming quirks.
    Decoration decoration;
    /// Only ordinary parameters, and no decoration.
    bool hasPlainSignature;
    Vector<Default> defaults;
    /// What its cache would hold, by the fingerprint of the arguments.
    Dict* firstResults;
};

/// A generator expression.
struct Generator : Object {
    static Type kType;

    Walker* walker;
    WalkPoint definition;
    size_t clause;
    /// Absent before the clause has started.
    Value iterator;
    Frame* turn;
    bool isRunning;

    // For naming a quirk: the first iterable as it was when the generator was made.
    bool isWatched;
    /// If it is a name.
    Value source;
    uint64_t sourceInputs;
    uint64_t operationsAtBirth;
};

} // namespace gatewalk::smolagents
