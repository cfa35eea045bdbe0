#pragma once

// The keys of a policy, from which the file's reader, `--set`, `policy show` and editors all work.

#include "policy/policy.h"

#include <variant>

namespace gatewalk::policy {

/// The policy format that this release reads and writes.
constexpr int kFormatVersion = 1;

struct Setting {
    struct Version {};
    struct RuleList {
        Rules Policy::* section;
        Entries Rules::* list;
    };
    using Field = std::variant<Version, Profile Policy::*, std::string Policy::*, Entries Policy::*, RuleList,
                               uint64_t Limits::*, double Limits::*>;

    /// Such as "imports.allow".
    std::string_view key;
    Field field;
    std::string_view description;
    /// Ignored in a file that was merely found, until the user trusts it.
    bool needsTrust = false;
    /// The gate that entries of this list open.
    std::optional<Gate> opens;
};

std::span<const Setting> settings();
const Setting* findSetting(std::string_view key);

/// Null unless the setting is a list.
const Entries* listOf(const Policy& policy, const Setting& setting);
Entries* listOf(Policy& policy, const Setting& setting);
/// The value of a limit.
double numberOf(const Policy& policy, const Setting& setting);
/// The values that a setting or its entries can take; empty if they are not a closed set.
std::vector<std::string_view> choicesOf(const Setting& setting);

/// In TOML spelling.
std::string spellValue(const Policy& policy, const Setting& setting);
std::string spellNumber(double number);
std::string spellString(std::string_view text);

} // namespace gatewalk::policy
