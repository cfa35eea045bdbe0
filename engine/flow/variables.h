#pragma once

// Which fact last bound each variable.

#include "flow/effects.h"
#include "flow/origin.h"
#include "runtime/value.h"
#include "syntax/scopes.h"

#include <map>

namespace gatewalk::flow {

/// The variables of one call of a function.
struct Locals {
    /// Null at the top level.
    const syntax::Scope* scope = nullptr;
    /// By the index of the scope's symbol.
    std::vector<ValueOrigin> origins;
};

class Variables {
public:
    struct Global {
        ValueOrigin origin;
        bool isImported = false;
    };

    /// Where a name lives.
    struct Slot {
        /// The global of that name. smolagents reads it where a local is not bound yet.
        Global* global = nullptr;
        /// The function that owns it; null for a global.
        const syntax::Scope* owner = nullptr;
        uint32_t index = 0;
        /// It belongs to a comprehension or a class body, whose result takes in all that they read anyway.
        bool isIgnored = false;
    };

    /// These two cache their answers, so the tree must outlive this object.
    const syntax::Scopes& scopesOf(const syntax::Tree& tree);
    const Slot& slotOf(const syntax::Tree& tree, NameAt name);

    /// `locals` are those of the innermost call of the slot's function. They are null if that has returned and a
    /// closure kept the variable; `value` then tells which call bound it.
    ValueOrigin read(const Slot& slot, const Locals* locals, runtime::Value value) const;
    void bind(const Slot& slot, Locals* locals, runtime::Value value, ValueOrigin origin);

    Global& global(std::string_view name) { return m_globals[std::string(name)]; }

    /// What gave the names that no statement is known to have bound: the latest `import *`.
    ValueOrigin unlisted;

private:
    struct TreeNames {
        syntax::Scopes scopes;
        /// By node id. No node stands for two names.
        std::vector<Slot> slots;
    };
    using CapturedKey = std::tuple<const syntax::Scope*, uint32_t, int64_t>;

    TreeNames& namesOf(const syntax::Tree& tree);

    std::map<const syntax::Tree*, TreeNames> m_trees;
    std::map<std::string, Global, std::less<>> m_globals;
    /// The latest binding of each captured variable to each value, and to any value.
    std::map<CapturedKey, ValueOrigin> m_captured;
};

} // namespace gatewalk::flow
