#include "modules/native_modules.h"
#include "modules/re/pattern.h"

namespace gatewalk::modules {
namespace {

using namespace re;

/// The pattern is the first argument.
Scan scanOf(Args args, size_t stringIndex, size_t flagsIndex) {
    Pattern* pattern = Pattern::compile(args[0], args[flagsIndex]);
    return {pattern, Subject::of(pattern, args[stringIndex])};
}

Value escape(Args args) {
    const Text text = textArgument(args[0]);
    countWork(text.view.size());
    StrBuilder out;
    for (const char c : text.view)
        out << (std::string_view("()[]{}?*+-|^$\\.&~# \t\n\r\v\f").find(c) == std::string_view::npos ? "" : "\\") << c;
    return text.make(out.view());
}

Value purge(Args) {
    Pattern::clearCache();
    return kNone;
}

constexpr std::string_view kScanning = "pattern, string, flags=0";
constexpr std::string_view kSubstituting = "pattern, repl, string, count=0, flags=0";

constinit NativeFunction functions[] = {
    function("compile", "pattern, flags=0", [](Args args) -> Value { return Pattern::compile(args[0], args[1]); }),
    function("search", kScanning, [](Args args) { return matchOnce(scanOf(args, 1, 2), Anchoring::Search); }),
    function("match", kScanning, [](Args args) { return matchOnce(scanOf(args, 1, 2), Anchoring::Start); }),
    function("fullmatch", kScanning, [](Args args) { return matchOnce(scanOf(args, 1, 2), Anchoring::Whole); }),
    function("findall", kScanning, [](Args args) { return findAll(scanOf(args, 1, 2)); }),
    function("finditer", kScanning, [](Args args) { return findEach(scanOf(args, 1, 2)); }),
    function("split", "pattern, string, maxsplit=0, flags=0",
             [](Args args) { return split(scanOf(args, 1, 3), args[2]); }),
    function("sub", kSubstituting, [](Args args) { return substitute(scanOf(args, 2, 4), args[1], args[3]).text; }),
    function("subn", kSubstituting,
             [](Args args) { return substitute(scanOf(args, 2, 4), args[1], args[3]).withCount(); }),
    function("escape", "pattern", escape),
    function("purge", "", purge),
};

} // namespace

ModuleDefinition reModule() {
    static const NativeTable table = wordedAsDefinitions(functions);
    return {"re", inModule("re", table), [](Module* module) { addTypes(module, {&Pattern::kType, &Match::kType}); }};
}

} // namespace gatewalk::modules
