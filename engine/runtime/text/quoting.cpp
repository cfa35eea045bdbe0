#include "runtime/text/quoting.h"

#include "base/unicode.h"
#include "base/utf8.h"
#include "runtime/budget.h"

#include <algorithm>

namespace gatewalk::runtime {

void appendHexEscape(StrBuilder& out, char32_t c) {
    out << (c <= 0xFF ? "\\x" : c <= 0xFFFF ? "\\u" : "\\U");
    for (int shift = c <= 0xFF ? 4 : c <= 0xFFFF ? 12 : 28; shift >= 0; shift -= 4)
        out << "0123456789abcdef"[c >> shift & 0xFU];
}

void appendEscaped(StrBuilder& out, char32_t c, char quote, bool shown) {
    if (c == '\\' || c == static_cast<char32_t>(quote))
        out << '\\' << static_cast<char>(c);
    else if (c == '\n' || c == '\r' || c == '\t')
        out << (c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
    else if (!shown)
        appendHexEscape(out, c);
    else if (c < 0x80)
        out << static_cast<char>(c);
    else
        out.appendCodePoint(c);
}

char quoteFor(std::string_view text) {
    return text.find('\'') != text.npos && text.find('"') == text.npos ? '"' : '\'';
}

void appendQuoted(StrBuilder& out, std::string_view text) {
    const char quote = quoteFor(text);
    const auto isPlain = [quote](char c) { return c >= ' ' && c < 0x7F && c != quote && c != '\\'; };
    out << quote;
    for (size_t offset = 0; offset < text.size();) {
        const size_t plain = std::find_if_not(text.begin() + offset, text.end(), isPlain) - text.begin() - offset;
        out << text.substr(offset, plain);
        countWork(2 + plain / 16);
        if ((offset += plain) < text.size()) {
            const char32_t c = utf8::decode(text, offset);
            appendEscaped(out, c, quote, unicode::isPrintable(c));
        }
    }
    out << quote;
}

} // namespace gatewalk::runtime
