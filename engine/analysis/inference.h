#pragma once

// Simple inference of what an expression is. Whatever is in doubt is `Unknown`, because checks rely on the answer.

#include "analysis/library.h"
#include "analysis/program.h"

namespace gatewalk::analysis {

struct Inferred {
    enum class Kind : uint8_t {
        Unknown,
        /// `entity` itself.
        Library,
        /// An instance of the class `entity`.
        LibraryInstance,
        /// Something reached by the dotted `path` through a module that the engine lacks.
        External,
        /// `definition` is a `FunctionDef`, which as a `Method` has its first parameter bound.
        Function,
        Method,
        /// `definition` is a `ClassDef`.
        Class,
        Instance,
        Tool,
    };

    Kind kind = Kind::Unknown;
    const Entity* entity = nullptr;
    const syntax::Node* definition = nullptr;
    const policy::ToolDeclaration* tool = nullptr;
    std::string path;

    explicit operator bool() const { return kind != Kind::Unknown; }
    bool isInstanceOf(std::string_view builtin) const {
        return kind == Kind::LibraryInstance && entity->name == builtin;
    }
    bool isLibrary(Entity::Kind wanted) const { return kind == Kind::Library && entity->kind == wanted; }
    /// The name of an instance's class; empty for anything else.
    std::string className() const;
    /// Of a module or a function that comes from one; empty for anything else.
    const std::string& dottedName() const { return kind == Kind::Library ? entity->name : path; }
    bool operator==(const Inferred&) const = default;
};

Inferred infer(const Program& program, const syntax::Node& expression);
Inferred inferBinding(const Program& program, const Occurrence& binding);
/// What a name means that the code does not bind.
Inferred inferProvided(const Program& program, std::string_view name);
Inferred inferModule(std::string_view name);
Inferred inferMember(const Program& program, const Inferred& owner, std::string_view name);

/// What the value gate says to an expression that yields `value`.
std::optional<policy::Block> blockOfValue(const policy::Policy& policy, const Inferred& value);

/// A member that the class or one of its bases defines in this program, or null.
const Variable* findClassMember(const Program& program, const syntax::ClassDef& definition, std::string_view name);

struct Members {
    std::vector<std::string> names;
    /// There can be no others.
    bool areAll = false;
};
Members membersOf(const Program& program, const Inferred& owner);

} // namespace gatewalk::analysis
