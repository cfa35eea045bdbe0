#include "interpreter/awaited_calls.h"

#include "base/strings.h"
#include "syntax/ast.h"
#include "syntax/tree.h"

namespace gatewalk::interpreter {
namespace {

/// The outermost display or comprehension that has `node` as an item, or else `node`.
const syntax::Node& holderOf(const syntax::Node& node) {
    const syntax::Node* parent = node.parent;
    return parent && (parent->is<syntax::Starred>() || parent->is<syntax::AnySequence>() ||
                      parent->is<syntax::ListComp>() || parent->is<syntax::GeneratorExp>())
               ? holderOf(*parent)
               : node;
}

bool takesAwaitables(const syntax::Call& call, const syntax::Node& argument, const syntax::Source& source) {
    std::string_view name = source.slice(call.func->range);
    if (call.args.empty() || (&argument != call.args[0] && !name.ends_with("gather")))
        return false;
    if (strings::consume(name, "asyncio.") || (call.parent && call.parent->is<syntax::Await>()))
        return strings::isAmong(name, "gather wait_for as_completed create_task ensure_future shield run");
    return name.ends_with(".create_task");
}

bool goesToAsyncio(const syntax::Node& holder, const syntax::Source& source) {
    const syntax::Call* call = holder.parent->tryAs<syntax::Call>();
    return call && takesAwaitables(*call, holder, source);
}

/// The variable that `holder` is assigned or appended to.
const syntax::Name* variableOf(const syntax::Node& holder) {
    if (const auto* assignment = holder.parent->tryAs<syntax::Assign>())
        return assignment->targets[0]->tryAs<syntax::Name>();
    const auto* call = holder.parent->tryAs<syntax::Call>();
    const auto* method = call ? call->func->tryAs<syntax::Attribute>() : nullptr;
    return method && method->attr.text == "append" ? method->value->tryAs<syntax::Name>() : nullptr;
}

bool handsOn(const syntax::Node& node, std::string_view variable, const syntax::Source& source) {
    if (const auto* name = node.tryAs<syntax::Name>())
        return name->name == variable && (name->parent->is<syntax::Await>() || goesToAsyncio(holderOf(node), source));
    bool isFound = false;
    forEachChild(node, [&](const syntax::Node& child) { isFound = isFound || handsOn(child, variable, source); });
    return isFound;
}

} // namespace

bool isAwaited(runtime::Place place) {
    if (!place.node || !place.node->is<syntax::Call>() || !place.node->parent)
        return false;
    const syntax::Source& source = place.script->tree->source();
    const syntax::Node& holder = holderOf(*place.node);
    if (place.node->parent->is<syntax::Await>() || (holder.parent && goesToAsyncio(holder, source)))
        return true;
    const syntax::Name* variable = holder.parent ? variableOf(holder) : nullptr;
    if (!variable || !strings::contains(source.text(), "await"))
        return false;
    const syntax::Node* scope = &holder;
    while (scope->parent && !scope->is<syntax::FunctionDef>())
        scope = scope->parent;
    return handsOn(*scope, variable->name, source);
}

} // namespace gatewalk::interpreter
