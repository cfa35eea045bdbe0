#pragma once

// JSON from outside, in which any part may be missing or of another type. The templates serve both of the library's
// document types; whoever calls one includes <nlohmann/json.hpp>.

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>

namespace gatewalk {

/// Keeps the order of keys, which in a schema is that of the parameters.
using Json = nlohmann::ordered_json;
/// For objects that may be large. Adding a key to a `Json` searches all the others, so many keys take minutes to read.
using SortedJson = nlohmann::json;

/// The library parses any depth, but then copies, compares and prints by recursion.
constexpr int kMaxJsonNesting = 200;

constexpr bool nestsTooDeeply(std::string_view json) {
    int depth = 0;
    bool isInString = false;
    for (size_t i = 0; i < json.size() && depth <= kMaxJsonNesting; ++i) {
        const char c = json[i];
        if (c == '"')
            isInString = !isInString;
        else if (isInString)
            i += c == '\\' ? 1 : 0;
        else if (c == '[' || c == '{')
            ++depth;
        else if (c == ']' || c == '}')
            --depth;
    }
    return depth > kMaxJsonNesting;
}

/// Strict JSON. The result `is_discarded()` if the text is not that, or is nested too deeply.
template <class Document = Json>
Document parseJson(std::string_view text) {
    return nestsTooDeeply(text) ? Document(Document::value_t::discarded) : Document::parse(text, nullptr, false);
}

/// On one line. Lone surrogates and other bytes that are not UTF-8 become U+FFFD.
template <class Document>
std::string dumpJson(const Document& value) {
    return value.dump(-1, ' ', false, Document::error_handler_t::replace);
}

/// The same with escapes for all but ASCII, which makes it harmless to a terminal too.
template <class Document>
std::string dumpAsciiJson(const Document& value, int indent = -1) {
    return value.dump(indent, ' ', true, Document::error_handler_t::replace);
}

/// Null if `object` is not one, or lacks the key; so lookups can be chained.
template <class Document>
const Document& memberOf(const Document& object, std::string_view key) {
    static const Document kNull;
    const auto found = object.find(key);
    return found == object.end() ? kNull : *found;
}

/// Empty unless the member is a string.
template <class Document>
std::string textOf(const Document& object, std::string_view key) {
    const Document& member = memberOf(object, key);
    return member.is_string() ? member.template get<std::string>() : std::string();
}

} // namespace gatewalk
