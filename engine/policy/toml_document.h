#pragma once

// A TOML text as plain values that know where they stand.

#include "syntax/source.h"

#include <optional>

namespace gatewalk::policy {

struct TomlValue {
    enum class Kind : uint8_t { Table, Array, String, Integer, Float, Boolean, Other };

    Kind kind = Kind::Table;
    /// For a table, its header or its braces.
    syntax::Range range;
    /// For a member of a table, the last part of its key.
    std::string key;
    syntax::Range keyRange;
    std::string text;
    double number = 0;
    bool isInline = false;
    /// An array's items or a table's members, in the order of the text.
    std::vector<TomlValue> children;

    /// Follows a dotted path of keys; the empty path is this value.
    const TomlValue* find(std::string_view path) const;
};

struct TomlDocument {
    TomlValue root;
    /// Why the text is not TOML, and where.
    std::optional<std::string> error;
    syntax::Range errorRange;
};

TomlDocument parseToml(const syntax::Source& source);

} // namespace gatewalk::policy
