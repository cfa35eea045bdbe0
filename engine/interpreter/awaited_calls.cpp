#include "interpreter/awaited_calls.h"

#include "base/strings.h"
#include "syntax/ast.h"
#include "syntax/tree.h"

namespace gatewalk::interpreter {
namespace {

using namespace syntax;

/// The outermost display or comprehension that has `node` as an item, or else `node`.
const Node& holderOf(const Node& node) {
    const Node* parent = node.parent;
    return parent && (parent->is<Starred>() || parent->is<AnySequence>() || parent->is<ListComp>() ||
                      parent->is<GeneratorExp>())
               ? holderOf(*parent)
               : node;
}

bool takesAwaitables(const Call& call, const Node& argument, const Source& source) {
    std::string_view name = source.slice(call.func->range);
    if (call.args.empty() || (&argument != call.args[0] && !name.ends_with("gather")))
        return false;
    if (strings::consume(name, "asyncio.") || (call.parent && call.parent->is<Await>()))
        return strings::isAmong(name, "gather wait_for as_completed create_task ensure_future shield run");
    return name.ends_with(".create_task");
}

bool goesToAsyncio(const Node& holder, const Source& source) {
    const Call* call = holder.parent->tryAs<Call>();
    return call && takesAwaitables(*call, holder, source);
}

/// The variable that `holder` is assigned or appended to.
const Name* variableOf(const Node& holder) {
    if (const auto* assignment = holder.parent->tryAs<Assign>())
        return assignment->targets[0]->tryAs<Name>();
    const auto* call = holder.parent->tryAs<Call>();
    const auto* method = call ? call->func->tryAs<Attribute>() : nullptr;
    return method && method->attr.text == "append" ? method->value->tryAs<Name>() : nullptr;
}

bool handsOn(const Node& node, std::string_view variable, const Source& source) {
    if (const auto* name = node.tryAs<Name>())
        return name->name == variable && (name->parent->is<Await>() || goesToAsyncio(holderOf(node), source));
    bool isFound = false;
    forEachChild(node, [&](const Node& child) { isFound = isFound || handsOn(child, variable, source); });
    return isFound;
}

} // namespace

bool isAwaited(runtime::Place place) {
    if (!place.node || !place.node->is<Call>() || !place.node->parent)
        return false;
    const Source& source = place.script->tree->source();
    const Node& holder = holderOf(*place.node);
    if (place.node->parent->is<Await>() || (holder.parent && goesToAsyncio(holder, source)))
        return true;
    const Name* variable = holder.parent ? variableOf(holder) : nullptr;
    if (!variable || !strings::contains(source.text(), "await"))
        return false;
    const Node* scope = &holder;
    while (scope->parent && !scope->is<FunctionDef>())
        scope = scope->parent;
    return handsOn(*scope, variable->name, source);
}

} // namespace gatewalk::interpreter
