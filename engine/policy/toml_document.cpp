#include "policy/toml_document.h"

#include "base/strings.h"

// Compiled in, so that the programs load no library for it.
#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 64
// With NDEBUG the parser takes its assertions for facts, and some malformed texts break them.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

#include <algorithm>

namespace gatewalk::policy {
namespace {

using Kind = TomlValue::Kind;

constexpr size_t kMaxBytes = size_t{1} << 20U;
constexpr int kMaxKeyParts = 32;

/// What follows the bare or quoted key at the start of `text`, if there is one.
std::optional<std::string_view> afterKeyPart(std::string_view text) {
    text = strings::trimStart(text, " \t");
    size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    if (text.starts_with('"') || text.starts_with('\'')) {
        for (end = 1; end < text.size() && text[end] != text[0];)
            end += text[0] == '"' && text[end] == '\\' ? 2 : 1;
        ++end;
    }
    return end == 0 || end > text.size() ? std::nullopt : std::optional(strings::trimStart(text.substr(end), " \t"));
}

/// The library bounds the nesting of values but not that of dotted keys, whose tables it then frees by recursion.
std::optional<uint32_t> findOverlongKey(std::string_view text) {
    for (size_t dot = text.find('.'); dot != text.npos; dot = text.find('.', dot + 1)) {
        std::optional<std::string_view> rest = text.substr(dot);
        for (int parts = 1; rest && strings::consume(*rest, "."); rest = afterKeyPart(*rest)) {
            if (++parts > kMaxKeyParts)
                return dot;
        }
    }
    return std::nullopt;
}

syntax::Range rangeOf(const syntax::Source& source, const toml::source_region& region) {
    return {source.offset({region.begin.line, region.begin.column}),
            source.offset({region.end.line, region.end.column})};
}

TomlValue convert(const syntax::Source& source, const toml::node& node) {
    TomlValue value{Kind::Other, rangeOf(source, node.source())};
    if (const toml::table* table = node.as_table()) {
        value.kind = Kind::Table;
        value.isInline = table->is_inline();
        for (const auto& [key, member] : *table) {
            TomlValue& child = value.children.emplace_back(convert(source, member));
            child.key = key.str();
            child.keyRange = rangeOf(source, key.source());
        }
        std::sort(value.children.begin(), value.children.end(),
                  [](const auto& a, const auto& b) { return a.keyRange.begin < b.keyRange.begin; });
    } else if (const toml::array* array = node.as_array()) {
        value.kind = Kind::Array;
        for (const toml::node& item : *array)
            value.children.push_back(convert(source, item));
    } else if (const auto* text = node.as_string()) {
        value.kind = Kind::String;
        value.text = text->get();
    } else if (const auto* integer = node.as_integer()) {
        value.kind = Kind::Integer;
        value.number = static_cast<double>(integer->get());
    } else if (const auto* real = node.as_floating_point()) {
        value.kind = Kind::Float;
        value.number = real->get();
    } else if (const auto* isOn = node.as_boolean()) {
        value.kind = Kind::Boolean;
        value.number = isOn->get() ? 1 : 0;
    }
    return value;
}

} // namespace

const TomlValue* TomlValue::find(std::string_view path) const {
    if (path.empty())
        return this;
    for (const TomlValue& child : children) {
        if (kind == Kind::Table && child.key == strings::before(path, "."))
            return child.find(strings::after(path, ".").value_or(""));
    }
    return nullptr;
}

TomlDocument parseToml(const syntax::Source& source) {
    if (source.text().size() > kMaxBytes)
        return {{}, "the file is larger than 1 MB"};
    if (const std::optional<uint32_t> at = findOverlongKey(source.text()))
        return {{}, "the key is nested more than 32 deep", {*at, *at}};
    try {
        return {convert(source, toml::parse(source.text()))};
    } catch (const toml::parse_error& error) {
        const uint32_t at = rangeOf(source, error.source()).begin;
        return {{}, std::string(error.description()), {at, at}};
    }
}

} // namespace gatewalk::policy
