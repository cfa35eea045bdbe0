#include "lsp/dap/breakpoints.h"

#include "base/json.h"
#include "base/strings.h"
#include "syntax/parser.h"
#include "syntax/queries.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::dap {
namespace {

using policy::Gate;

/// Statements, and of the expressions that start at one place the outermost.
void forEachStop(const syntax::Node& node, const std::function<void(const syntax::Node&)>& visit) {
    const auto* name = node.tryAs<syntax::Name>();
    const bool isRead = node.isExpression() && (!name || name->ctx == syntax::Context::Load);
    if (node.isStatement() || (isRead && node.parent->range.begin != node.range.begin))
        visit(node);
    syntax::forEachChild(node, [&](const syntax::Node& child) { forEachStop(child, visit); });
}

Json unverified(const std::string& why) {
    return {{"verified", false}, {"reason", "failed"}, {"message", why}};
}

} // namespace

void Sites::addStep(int step, const syntax::Source& code) {
    const syntax::ParseResult parsed = syntax::parseModule(code);
    if (parsed.error) {
        m_unparsed.emplace_back(code.lineOf(static_cast<uint32_t>(code.text().find_first_not_of('\n'))),
                                code.lineCount());
        return;
    }
    forEachStop(parsed.tree->root(), [&](const syntax::Node& node) {
        m_sites.push_back({step, code.position(node.range.begin, syntax::ColumnUnit::Utf16),
                           code.position(node.range.begin).column, node.isStatement()});
    });
    std::ranges::stable_sort(m_sites, {}, [](const Site& site) { return std::pair(site.position.line, site.column); });
}

Json Sites::list(const Json& arguments, const ClientCoordinates& coordinates) const {
    const std::pair first(coordinates.line(arguments, "line", 1), coordinates.column(arguments, "column", 1));
    const std::pair last(coordinates.line(arguments, "endLine", first.first),
                         coordinates.column(arguments, "endColumn", UINT32_MAX));
    Json places = Json::array();
    for (const Site& site : m_sites) {
        if (const std::pair at(site.position.line, site.position.column); first <= at && at <= last)
            places.push_back(coordinates.start(site.position));
    }
    return places;
}

/// The last site on the line up to the column, or else the line's first, or else the next statement.
const Sites::Site* Sites::nearest(uint32_t line, uint32_t column) const {
    const Site* found = nullptr;
    for (const Site& site : m_sites) {
        const bool isOnLine = site.position.line == line;
        if (found ? isOnLine && site.position.column <= column
                  : isOnLine || (site.position.line > line && site.isStatement))
            found = &site;
    }
    return found;
}

Json Sites::place(const Json& wanted, const ClientCoordinates& coordinates,
                  std::vector<debug::Breakpoint>& placed) const {
    const uint32_t line = coordinates.line(wanted, "line", 1);
    const Site* site = nearest(line, coordinates.column(wanted, "column", 0));
    const auto holdsLine = [&](const auto& lines) { return lines.first <= line && line <= lines.second; };
    if ((!site || site->position.line != line) && std::ranges::any_of(m_unparsed, holdsLine))
        return unverified("This step has a syntax error.");
    if (!site)
        return unverified(lack);
    const std::string condition(strings::trim(textOf(wanted, "condition")));
    if (const auto error = syntax::parseExpression({"condition", condition}).error; error && !condition.empty())
        return unverified("The condition is not an expression: " + error->message);
    placed.push_back({site->step, site->position.line, site->column, condition, textOf(wanted, "logMessage")});
    Json account = coordinates.start(site->position);
    account["verified"] = true;
    return account;
}

Json exceptionFilters() {
    Json filters = Json::array();
    const auto add = [&](std::string_view id, const std::string& label, bool isDefault) {
        filters.push_back({{"filter", id}, {"label", label}, {"default", isDefault}});
    };
    add("uncaught", "Uncaught exceptions", true);
    add("raised", "Raised exceptions", false);
    add("quirk", "smolagents quirks", false);
    for (const Gate gate : policy::allGates())
        add(gateId(gate), fmt::format("{}: {}", isLimit(gate) ? "Limit" : "Gate", gateId(gate)), true);
    return filters;
}

Json defaultFilters() {
    Json ids = Json::array();
    for (const Json& filter : exceptionFilters()) {
        if (filter["default"] == true)
            ids.push_back(filter["filter"]);
    }
    return ids;
}

Json applyFilters(const Json& ids, Stops& stops) {
    const auto isOn = [&](std::string_view id) { return std::find(ids.begin(), ids.end(), Json(id)) != ids.end(); };
    stops.onUncaught = isOn("uncaught");
    stops.breakpoints.onRaise = isOn("raised");
    stops.breakpoints.onQuirk = isOn("quirk");
    stops.breakpoints.gates.clear();
    for (const Gate gate : policy::allGates()) {
        if (isOn(gateId(gate)))
            stops.breakpoints.gates.insert(gate);
    }
    const Json known = exceptionFilters();
    Json accounts = Json::array();
    for (const Json& id : ids) {
        const bool isKnown =
            std::any_of(known.begin(), known.end(), [&](const Json& filter) { return filter["filter"] == id; });
        accounts.push_back(isKnown ? Json{{"verified", true}} : unverified("There is no such filter."));
    }
    return accounts;
}

} // namespace gatewalk::dap
