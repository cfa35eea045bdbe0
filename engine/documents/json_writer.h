#pragma once

// Writes JSON whose strings may hold lone surrogates, as Python's may. The JSON library would replace those, and a
// recording must give back exactly what a step saw.

#include "documents/data.h"

#include <fmt/core.h>

#include <concepts>
#include <functional>

namespace gatewalk::documents {

class JsonObject;

/// One value, spelt already. The default is null.
class JsonText {
public:
    JsonText() = default;
    template <std::convertible_to<std::string_view> Text>
    JsonText(const Text& text) : m_spelling(stringLiteral(text)) {}
    template <class Number>
        requires std::is_arithmetic_v<Number>
    JsonText(Number number) : m_spelling(fmt::format("{}", number)) {}
    template <class Value>
    JsonText(const std::optional<Value>& value) : JsonText(value ? JsonText(*value) : JsonText()) {}
    JsonText(const JsonObject& object);

    template <class Items, class Spell = std::identity>
    static JsonText list(const Items& items, Spell spell = {}) {
        JsonText list;
        list.m_spelling = "[";
        for (const auto& item : items)
            list.m_spelling.append(list.m_spelling.size() > 1 ? ", " : "").append(JsonText(spell(item)).m_spelling);
        list.m_spelling += ']';
        return list;
    }
    static JsonText tuple(std::initializer_list<JsonText> items) { return list(items); }

    const std::string& spelling() const { return m_spelling; }
    /// Whether it is null, false, or an empty string or list.
    bool saysNothing() const;

private:
    std::string m_spelling = "null";
};

/// Its members keep their order.
class JsonObject {
public:
    JsonObject& add(std::string_view key, const JsonText& value);
    /// Leaves out a value that says nothing.
    JsonObject& addIfAny(std::string_view key, const JsonText& value);
    JsonObject& addAll(const JsonObject& other);

    std::string spelling() const { return '{' + m_members + '}'; }

private:
    std::string m_members;
};

} // namespace gatewalk::documents
