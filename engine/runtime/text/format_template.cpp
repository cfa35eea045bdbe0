#include "base/strings.h"
#include "base/utf8.h"
#include "runtime/budget.h"
#include "runtime/errors.h"
#include "runtime/gates.h"
#include "runtime/operations.h"
#include "runtime/text/format.h"

#include <algorithm>
#include <charconv>

namespace gatewalk::runtime {
namespace {

using strings::kNowhere;

std::string_view takeFirst(std::string_view& text, size_t count) {
    const std::string_view first = text.substr(0, count);
    text.remove_prefix(first.size());
    return first;
}

std::string_view takeFieldName(std::string_view& text) {
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '{')
            raise(ValueError, "unexpected '{{' in field name");
        if (text[i] == '}' || text[i] == ':' || text[i] == '!')
            return takeFirst(text, i);
        if (text[i] == '[' && (i = text.find(']', i)) == kNowhere)
            break;
    }
    raise(ValueError, "expected '}}' before end of string");
}

std::string_view takeConversion(std::string_view& text) {
    text.remove_prefix(1);
    if (text.empty())
        raise(ValueError, "end of string while looking for conversion specifier");
    const std::string_view conversion = takeFirst(text, utf8::width(text[0]));
    if (!text.empty() && text[0] != '}' && text[0] != ':')
        raise(ValueError, "expected ':' after conversion specifier");
    return conversion;
}

/// Takes the spec, if there is one, and the brace that ends the field.
std::string_view takeSpec(std::string_view& text) {
    if (text.starts_with(':'))
        text.remove_prefix(1);
    for (size_t i = 0, depth = 1; i < text.size(); ++i) {
        depth += (text[i] == '{') - (text[i] == '}');
        if (depth == 0)
            return takeFirst(text, i + 1).substr(0, i);
    }
    raise(ValueError, "unmatched '{{' in format spec");
}

std::optional<int64_t> asIndex(std::string_view name) {
    if (name.empty() || name.find_first_not_of("0123456789") != kNowhere)
        return std::nullopt;
    int64_t index = 0;
    if (std::from_chars(name.begin(), name.end(), index).ec != std::errc{})
        raise(ValueError, "Too many decimal digits in format string");
    return index;
}

Value converted(Value value, std::string_view conversion) {
    if (conversion.empty())
        return value;
    if (conversion == "r" || conversion == "s" || conversion == "a")
        return conversion == "r" ? repr(value) : conversion == "s" ? toStr(value) : asciiRepr(value);
    size_t offset = 0;
    if (const uint32_t c = utf8::decode(conversion, offset); c <= ' ' || c >= 0x7F)
        raise(ValueError, "Unknown conversion specifier \\x{:x}", c);
    raise(ValueError, "Unknown conversion specifier {}", conversion);
}

class Renderer {
public:
    /// Names are looked up in `mapping` if it is present, and otherwise among the keywords of `arguments`.
    Renderer(Arguments arguments, Value mapping) : m_arguments(arguments), m_mapping(mapping) {}

    Str* render(std::string_view text, int nesting = 0) {
        if (nesting > 1)
            raise(ValueError, "Max string recursion exceeded");
        StrBuilder out;
        for (; !text.empty(); countWork(4)) {
            const TemplatePiece piece = TemplatePiece::take(text);
            out << piece.literal;
            if (!piece.hasField)
                continue;
            std::string_view path = piece.field;
            const Value argument = argumentNamed(takeFirst(path, path.find_first_of(".[")));
            const Value value = converted(followFieldPath(argument, path), piece.conversion);
            appendFormatted(out, value,
                            piece.spec.find('{') == kNowhere ? piece.spec : render(piece.spec, nesting + 1)->view());
        }
        return out.build();
    }

private:
    Value argumentNamed(std::string_view name) {
        const std::optional<int64_t> written = asIndex(name);
        if (!written && !name.empty()) {
            const Value value = m_mapping.isPresent() ? getItem(m_mapping, Str::make(name)) : m_arguments.keyword(name);
            if (value.isAbsent())
                raise(keyError(Str::make(name)));
            return value;
        }
        if (written && m_nextIndex > 0)
            raise(ValueError, "cannot switch from automatic field numbering to manual field specification");
        if (!written && m_numberedByHand)
            raise(ValueError, "cannot switch from manual field specification to automatic field numbering");
        if (m_mapping.isPresent())
            raise(ValueError, "Format string contains positional fields");
        m_numberedByHand = written.has_value();
        const size_t index = written ? *written : m_nextIndex++;
        if (index >= m_arguments.count)
            raise(IndexError, "Replacement index {} out of range for positional args tuple", index);
        return m_arguments[index];
    }

    Arguments m_arguments;
    Value m_mapping;
    size_t m_nextIndex = 0;
    bool m_numberedByHand = false;
};

} // namespace

TemplatePiece TemplatePiece::take(std::string_view& text) {
    const size_t brace =
        std::find_if(text.begin(), text.end(), [](char c) { return c == '{' || c == '}'; }) - text.begin();
    if (brace == text.size())
        return {takeFirst(text, brace)};
    const bool isLast = brace + 1 == text.size();
    if (!isLast && text[brace + 1] == text[brace])
        return {takeFirst(text, brace + 2).substr(0, brace + 1)};
    if (isLast || text[brace] == '}')
        raise(ValueError, "Single '{}' encountered in format string", text[brace]);

    TemplatePiece piece{.literal = takeFirst(text, brace + 1).substr(0, brace), .hasField = true};
    piece.field = takeFieldName(text);
    if (text.starts_with('!'))
        piece.conversion = takeConversion(text);
    piece.spec = takeSpec(text);
    return piece;
}

Value followFieldPath(Value value, std::string_view path) {
    while (!path.empty()) {
        const char step = takeFirst(path, 1)[0];
        if (step != '.' && step != '[')
            raise(ValueError, "Only '.' or '[' may follow ']' in format field specifier");
        const std::string_view name = takeFirst(path, path.find_first_of(step == '.' ? ".[" : "]"));
        if (step == '[' && takeFirst(path, 1).empty())
            raise(ValueError, "Missing ']' in format string");
        if (name.empty())
            raise(ValueError, "Empty attribute in format string");
        if (step == '.')
            value = getGatedAttribute(value, Str::make(name));
        else if (const std::optional<int64_t> index = asIndex(name))
            value = getItem(value, *index);
        else
            value = getItem(value, Str::make(name));
    }
    return value;
}

Value formatTemplate(Args args) {
    return Renderer(args.after(1), kAbsent).render(args.self<Str>()->view());
}

Value formatTemplateFromMap(Args args) {
    return Renderer({}, args[1]).render(args.self<Str>()->view());
}

} // namespace gatewalk::runtime
