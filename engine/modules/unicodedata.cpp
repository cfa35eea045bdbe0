#include "base/unicode.h"
#include "base/utf8.h"
#include "modules/native_modules.h"
#include "modules/support.h"

#include <algorithm>
#include <array>
#include <map>

namespace gatewalk::modules {
namespace {

/// `function` has an optional second parameter if it `takesDefault`.
char32_t characterOf(Args args, std::string_view function, bool takesDefault = false) {
    const std::optional<char32_t> character = soleCharacter(args[0]);
    if (!character)
        raise(TypeError, "{}() argument{} must be a unicode character, not {}", function, takesDefault ? " 1" : "",
              typeName(args[0]));
    return *character;
}

Value orDefault(Args args, std::string_view message) {
    return args[1].isPresent() ? args[1] : failure(ValueError, "{}", message);
}

Value digitValue(Args args, std::string_view kind, bool (*test)(char32_t)) {
    const char32_t c = characterOf(args, kind, true);
    return test(c) ? static_cast<int>(unicode::numericValue(c).value_or(0))
                   : orDefault(args, fmt::format("not a {}", kind));
}

Value numeric(Args args) {
    const std::optional<double> number = unicode::numericValue(characterOf(args, "numeric", true));
    return number ? *number : orDefault(args, "not a numeric character");
}

Value name(Args args) {
    const std::optional<std::string> found = unicode::name(characterOf(args, "name", true));
    return found ? Str::make(*found) : orDefault(args, "no such name");
}

Value lookup(Args args) {
    const std::string_view wanted = strArgument(args[0], "lookup")->view();
    const std::optional<char32_t> c = unicode::lookup(wanted.substr(0, 256));
    return c ? Str::fromCodePoint(*c) : failure(KeyError, "undefined character name '{}'", wanted);
}

Value propertyOf(Args args, std::string_view function, unicode::Property which) {
    return Str::make(unicode::property(characterOf(args, function), which));
}

/// ICU sorts a run of combining marks in quadratic time and cannot be stopped, so it gets long texts ready sorted.
std::string decomposedInOrder(std::string_view text, unicode::Form form) {
    using enum unicode::Form;
    std::string out;
    std::map<int, std::string> marksByClass;
    const auto flushMarks = [&] {
        for (const auto& entry : marksByClass)
            out += entry.second;
        marksByClass.clear();
    };
    for (size_t offset = 0; offset < text.size();) {
        countWork(16);
        const size_t start = offset;
        utf8::decode(text, offset);
        const std::string parts =
            unicode::normalize(text.substr(start, offset - start), form == NFC || form == NFD ? NFD : NFKD);
        for (size_t at = 0; at < parts.size();) {
            const char32_t c = utf8::decode(parts, at);
            const int combiningClass = unicode::combiningClass(c);
            if (combiningClass == 0)
                flushMarks();
            utf8::append(combiningClass == 0 ? out : marksByClass[combiningClass], c);
        }
    }
    flushMarks();
    return out;
}

Str* normalized(Args args, std::string_view function) {
    constexpr std::array<std::string_view, 4> kForms = {"NFC", "NFD", "NFKC", "NFKD"};
    const auto* form = std::find(kForms.begin(), kForms.end(), strArgument(args[0], function, "1")->view());
    std::string_view rest = strArgument(args[1], function, "2")->view();
    if (form == kForms.end())
        raise(ValueError, "invalid normalization form");
    const auto wanted = static_cast<unicode::Form>(form - kForms.begin());
    // In pieces, to keep within the limits. Nothing combines with what comes before an ASCII character.
    constexpr size_t kPiece = 4096;
    StrBuilder out;
    while (!rest.empty()) {
        const auto isAscii = [](char byte) { return (byte & 0x80) == 0; };
        const size_t size =
            std::find_if(rest.begin() + std::min(kPiece, rest.size()), rest.end(), isAscii) - rest.begin();
        Heap::current().requireRoom(size * 16);
        countWork(size);
        const std::string_view piece = rest.substr(0, size);
        out << (size > 2 * kPiece ? unicode::normalize(decomposedInOrder(piece, wanted), wanted)
                                  : unicode::normalize(piece, wanted));
        rest.remove_prefix(size);
    }
    return out.build();
}

using enum unicode::Property;
constexpr std::string_view kOne = "chr, /";
constexpr std::string_view kWithDefault = "chr, default=None, /";

constinit NativeFunction functions[] = {
    function("bidirectional", kOne, [](Args args) { return propertyOf(args, "bidirectional", Bidirectional); }),
    function("category", kOne, [](Args args) { return propertyOf(args, "category", Category); }),
    function("combining", kOne,
             [](Args args) -> Value { return unicode::combiningClass(characterOf(args, "combining")); }),
    function("decimal", kWithDefault, [](Args args) { return digitValue(args, "decimal", unicode::isDecimal); }),
    function("decomposition", kOne,
             [](Args args) -> Value { return Str::make(unicode::decomposition(characterOf(args, "decomposition"))); }),
    function("digit", kWithDefault, [](Args args) { return digitValue(args, "digit", unicode::isDigit); }),
    function("east_asian_width", kOne, [](Args args) { return propertyOf(args, "east_asian_width", EastAsianWidth); }),
    function("is_normalized", "form, unistr, /",
             [](Args args) -> Value { return normalized(args, "is_normalized")->equals(args[1].to<Str>()); }),
    function("lookup", "name, /", lookup),
    function(
        "mirrored", kOne,
        [](Args args) -> Value { return int{unicode::has(characterOf(args, "mirrored"), unicode::Trait::Mirrored)}; }),
    function("name", kWithDefault, name),
    function("normalize", "form, unistr, /", [](Args args) -> Value { return normalized(args, "normalize"); }),
    function("numeric", kWithDefault, numeric),
};

void populate(Module* module) {
    module->set("unidata_version"_s, Str::make(unicode::version()));
}

} // namespace

ModuleDefinition unicodedataModule() {
    return {"unicodedata", inModule("unicodedata", functions), populate};
}

} // namespace gatewalk::modules
