#include "base/unicode.h"
#include "base/utf8.h"
#include "runtime/budget.h"
#include "runtime/containers/tuple.h"
#include "runtime/errors.h"
#include "runtime/numbers/integer.h"
#include "runtime/numbers/real.h"
#include "runtime/operations.h"
#include "runtime/text/bytes.h"
#include "runtime/text/format.h"

#include <algorithm>
#include <cfloat>

namespace gatewalk::runtime {
namespace {

class PercentFormatter {
public:
    PercentFormatter(Value format, const Value& arguments);
    Value run();

private:
    char peek() const;
    bool take(char c);
    Value nextArgument();
    void selectByKey();
    FormatSpec readSpec();
    std::optional<int64_t> readCount(std::string_view what);

    void convert(FormatSpec spec, Value value);
    void appendText(std::string_view text, FormatSpec spec);
    std::string_view bytesFor(Value value) const;
    std::string_view characterFor(Value value) const;
    Value integerFor(Value value, char type) const;

    Text m_format;
    size_t m_position = 0;
    Values m_unused;
    Value m_mapping;
    Value m_keyed;
    StrBuilder m_out;
};

PercentFormatter::PercentFormatter(Value format, const Value& arguments) : m_format(format), m_unused(&arguments, 1) {
    if (auto* tuple = arguments.as<Tuple>())
        m_unused = tuple->items();
    else if (typeOf(arguments)->slots.getItem && !arguments.as<Str>() && (m_format.isStr() || !bytesOf(arguments)))
        m_mapping = arguments;
}

Value PercentFormatter::run() {
    const std::string_view text = m_format.view;
    for (size_t percent = 0; (percent = text.find('%', m_position)) != text.npos; countWork(4)) {
        m_out << text.substr(m_position, percent - m_position);
        m_position = percent + 1;
        if (take('%')) {
            m_out << '%';
            continue;
        }
        if (take('('))
            selectByKey();
        const FormatSpec spec = readSpec();
        convert(spec, nextArgument());
    }
    m_out << text.substr(m_position);
    if (!m_unused.empty() && m_mapping.isAbsent())
        raise(TypeError, "not all arguments converted during {} formatting", m_format.isStr() ? "string" : "bytes");
    return m_format.make(m_out.view());
}

char PercentFormatter::peek() const {
    if (m_position == m_format.view.size())
        raise(ValueError, "incomplete format");
    return m_format.view[m_position];
}

bool PercentFormatter::take(char c) {
    const bool found = peek() == c;
    m_position += found;
    return found;
}

Value PercentFormatter::nextArgument() {
    if (m_unused.empty())
        raise(TypeError, "not enough arguments for format string");
    const Value next = m_unused.front();
    m_unused = m_unused.subspan(1);
    return next;
}

void PercentFormatter::selectByKey() {
    if (m_mapping.isAbsent())
        raise(TypeError, "format requires a mapping");
    const std::string_view text = m_format.view;
    const size_t start = m_position;
    for (int depth = 1; depth > 0; ++m_position) {
        if (m_position == text.size())
            raise(ValueError, "incomplete format key");
        depth += (text[m_position] == '(') - (text[m_position] == ')');
    }
    const std::string_view key = text.substr(start, m_position - 1 - start);
    m_keyed = getItem(m_mapping, m_format.isStr() ? Str::make(key) : makeBytes(key));
    m_unused = {&m_keyed, 1};
}

std::optional<int64_t> PercentFormatter::readCount(std::string_view what) {
    if (take('*')) {
        const Value count = nextArgument();
        if (!isInteger(count))
            raise(TypeError, "* wants int");
        return toInt64(count);
    }
    std::optional<int64_t> count;
    for (; unicode::isAsciiDigit(peek()); ++m_position) {
        if (count >= INT64_MAX / 10)
            raise(ValueError, "{} too big", what);
        count = count.value_or(0) * 10 + (peek() - '0');
    }
    return count;
}

FormatSpec PercentFormatter::readSpec() {
    const size_t flagsStart = m_position;
    while (take('-') || take('+') || take(' ') || take('#') || take('0')) {
    }
    const auto has = [flags = m_format.view.substr(flagsStart, m_position - flagsStart)](char flag) {
        return std::find(flags.begin(), flags.end(), flag) != flags.end();
    };
    const int64_t width = std::max(readCount("width").value_or(0), -INT64_MAX);
    FormatSpec spec{.align = has('-') || width < 0 ? '<'
                             : has('0')            ? '='
                                                   : '>',
                    .sign = has('+')   ? '+'
                            : has(' ') ? ' '
                                       : '\0',
                    .alternate = has('#'),
                    .width = static_cast<size_t>(std::abs(width))};
    spec.fill = spec.align == '=' ? "0" : " ";
    if (take('.'))
        spec.precision = std::max<int64_t>(readCount("precision").value_or(0), 0);
    m_position += peek() == 'h' || peek() == 'l' || peek() == 'L';
    peek(); // Raises at the end of the format.
    spec.type = m_format.next(m_position);
    return spec;
}

void PercentFormatter::convert(FormatSpec spec, Value value) {
    switch (spec.type) {
    case 'b':
        if (m_format.isStr())
            break;
        [[fallthrough]];
    case 's': return appendText(m_format.isStr() ? toStr(value)->view() : bytesFor(value), spec);
    case 'r':
    case 'a': return appendText((spec.type == 'r' && m_format.isStr() ? repr(value) : asciiRepr(value))->view(), spec);
    case 'c': spec.precision.reset(); return appendText(characterFor(value), spec);
    case 'd':
    case 'i':
    case 'u':
    case 'o':
    case 'x':
    case 'X':
        return appendInteger(m_out, integerFor(value, static_cast<char>(spec.type)), spec, spec.precision.value_or(0));
    case 'e':
    case 'E':
    case 'f':
    case 'F':
    case 'g':
    case 'G':
        if (!m_format.isStr() && (isInteger(value) ? integer::bitLength(value) > DBL_MAX_EXP : !findDouble(value)))
            raise(TypeError, "float argument required, not {}", typeName(value));
        return appendReal(m_out, toDouble(value), spec);
    default: break;
    }
    raise(ValueError, "unsupported format character '{}' (0x{:x}) at index {}",
          spec.type >= 0x1F && spec.type < 0x7F ? static_cast<char>(spec.type) : '?', uint32_t{spec.type},
          m_format.indexAt(m_position) - 1);
}

void PercentFormatter::appendText(std::string_view text, FormatSpec spec) {
    if (spec.precision)
        text = text.substr(0, m_format.isStr() ? utf8::offsetOf(text, *spec.precision) : *spec.precision);
    spec.fill = " ";
    spec.align = spec.align == '<' ? '<' : '>';
    appendPadded(m_out, text, m_format.isStr() && spec.width > 0 ? utf8::length(text) : text.size(), spec);
}

std::string_view PercentFormatter::bytesFor(Value value) const {
    const std::optional<std::string_view> bytes = bytesOf(callSpecial(value, "__bytes__"_s).orElse(value));
    if (!bytes)
        raise(TypeError, "%b requires a bytes-like object, or an object that implements __bytes__, not '{}'",
              typeName(value));
    return *bytes;
}

std::string_view PercentFormatter::characterFor(Value value) const {
    const bool isStr = m_format.isStr();
    if (m_format.accepts(value) && Text(value).length() == 1)
        return Text(value).view;
    if (!hasIndex(value))
        raise(TypeError, "%c requires {}", isStr ? "int or char" : "an integer in range(256) or a single byte");
    const int64_t code = toClampedInt64(value);
    if (code < 0 || code > (isStr ? unicode::kMaxCodePoint : 0xFF))
        raise(OverflowError, "%c arg not in range({})", isStr ? "0x110000" : "256");
    const auto byte = static_cast<char>(code);
    return Text(isStr ? Str::fromCodePoint(code) : makeBytes({&byte, 1})).view;
}

Value PercentFormatter::integerFor(Value value, char type) const {
    if (hasIndex(value))
        return toInteger(value);
    const bool isDecimal = type == 'd' || type == 'i' || type == 'u';
    if (!isDecimal || !typeOf(value)->findMember("__int__"_s))
        raise(TypeError, "%{} format: {} is required, not {}", type, isDecimal ? "a real number" : "an integer",
              typeName(value));
    return call(&IntType, {value});
}

} // namespace

Value formatPercent(Value format, Value arguments) {
    return PercentFormatter(format, arguments).run();
}

} // namespace gatewalk::runtime
