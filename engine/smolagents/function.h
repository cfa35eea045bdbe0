#pragma once

#include "runtime/type.h"
#include "smolagents/unit.h"

namespace gatewalk::smolagents {

class Walker;

/// A `def` or a lambda of the user's.
struct Function : Object {
    static Type kType;

    /// A decorator that smolagents skipped, and whose absence shows only in some uses.
    enum class Decoration : uint8_t { None, Property, StaticMethod, ClassMethod };

    static Function* make(Walker& walker, const Position& definition, const ast::Arguments& parameters, Str* name);
    /// The function itself or the one behind a bound method; otherwise null.
    static Function* behind(Value callable);

    bool isLambda() const { return definition.node->is<ast::Lambda>(); }
    bool isMethod() const { return definition.node->parent->is<ast::ClassDef>(); }

    Walker* walker;
    Position definition;
    const ast::Arguments* parameters;
    const ast::Scope* scope;
    Str* name;
    uint32_t localCount;
    bool takesSelf;
    bool isInitializer;

    // For naming quirks.
    Decoration decoration;
    /// Only ordinary parameters, and no decoration.
    bool hasPlainSignature;
    /// The defaults as Python would have kept them, where that is known.
    Vector<Value> keptDefaults;
};

/// A generator expression.
struct Generator : Object {
    static Type kType;

    Walker* walker;
    Position definition;
    size_t clause;
    /// Absent before the clause has started.
    Value iterator;
    Frame* turn;
    bool isRunning;

    /// For naming a quirk: what the names in the first iterable meant when the generator was made.
    Vector<Value> sourceNames;
};

} // namespace gatewalk::smolagents
