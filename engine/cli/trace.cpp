#include "cli/trace.h"

#include "base/utf8.h"
#include "interpreter/step_report.h"
#include "runtime/budget.h"
#include "runtime/preview.h"
#include "syntax/node.h"

#include <fmt/core.h>

namespace gatewalk::cli {

void TracePrinter::entered(runtime::Place place) {
    if (place.node->isStatement())
        emit(place, std::nullopt);
    ++m_depth;
}

void TracePrinter::left(runtime::Place place, runtime::Value value) {
    abandoned(place);
    if (!place.node->isStatement() && value.isPresent())
        emit(place, runtime::preview(value));
}

void TracePrinter::abandoned(runtime::Place /*place*/) {
    m_depth -= m_depth > 0;
}

void TracePrinter::emit(runtime::Place place, std::optional<std::string> value) {
    // A slow terminal must not use up the step's time.
    const auto start = std::chrono::steady_clock::now();
    m_emit({interpreter::locationOf(place), syntax::kindName(place.node->kind), m_depth, std::move(value)});
    runtime::Budget::current().excuse(std::chrono::steady_clock::now() - start);
}

std::string describe(const TraceLine& line) {
    constexpr size_t kLongestCode = 60;
    constexpr size_t kDeepestIndent = 20;
    const std::string_view whole = line.location.source->slice(line.location.range);
    std::string_view code = whole.substr(0, whole.find_first_of("\r\n"));
    code = code.substr(0, utf8::offsetOf(code, kLongestCode));
    const syntax::Position position = line.location.begin();
    return fmt::format("{:>4}:{:<3} {}{}  {}{}{}{}", position.line, position.column,
                       std::string(2 * std::min(line.depth, kDeepestIndent), ' '), line.kind, code,
                       code.size() < whole.size() ? " …" : "", line.value ? "  → " : "", line.value.value_or(""));
}

} // namespace gatewalk::cli
