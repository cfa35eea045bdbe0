#pragma once

#include "syntax/range.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gatewalk::policy {

enum class Gate : uint8_t {
    Syntax,
    Import,
    Value,
    Builtin,
    Dunder,
    ToolName,
    // The guards of tools.
    Schema,
    Shell,
    Path,
    Network,
    Repeat,
    // The limits.
    Operations,
    Loop,
    Time,
    Memory,
    Depth,
};

std::vector<Gate> allGates();

/// The id in JSON and messages, such as "tool-name".
std::string_view gateId(Gate gate);
constexpr bool isLimit(Gate gate) {
    return gate >= Gate::Operations;
}
constexpr bool isGuard(Gate gate) {
    return gate >= Gate::Schema && gate <= Gate::Repeat;
}

/// Where a setting was made.
struct Origin {
    enum class Kind : uint8_t { Profile, File, Flag, Recording, Host };

    Kind kind = Kind::Profile;
    /// The profile's name, the file's path or the flag as it was typed.
    std::string where;
    /// In a file, from 1.
    uint32_t line = 0;

    /// For a guard's rule that no setting makes.
    static Origin builtInRules() { return {Kind::Host, "the built-in rules"}; }

    /// "the standard profile", "gatewalk.toml:4", "--allow-import os".
    std::string describe() const;
    bool operator==(const Origin&) const = default;
};

/// The smallest change to the policy that lifts a block.
struct Fix {
    enum class Action : uint8_t { Add, Remove, Set };

    /// Such as "imports.allow".
    std::string key;
    Action action = Action::Add;
    /// The list entry to add or remove, or the value to set in TOML spelling.
    std::string value;
    /// What else the change lets through, as a sentence; empty if nothing.
    std::string admits;

    /// `add "csv" to imports.allow`.
    std::string describe() const;
    bool operator==(const Fix&) const = default;
};

/// A refusal, and all that is needed to explain it.
struct Block {
    Gate gate = Gate::Syntax;
    /// The module, name or node that was refused; for a limit, its value.
    std::string subject;
    syntax::Range range;
    /// The policy key that decided, or "profile".
    std::string rule;
    Origin origin;
    std::string message;
    /// Allowed names that are spelt alike, best first.
    std::vector<std::string> suggestions;
    /// Absent where no setting can help.
    std::optional<Fix> fix;
    /// How to write the code so that it passes; may be empty if there is a fix.
    std::string rewrite;
    /// Why applying the fix is dangerous; empty if it is not.
    std::string warning;
    /// The code caught the refusal and went on.
    bool caught = false;
    /// A guard's reason code, such as "outside"; empty for the other gates.
    std::string reason;
};

} // namespace gatewalk::policy
