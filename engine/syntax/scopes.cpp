#include "syntax/scopes.h"

#include "syntax/scopes/passes.h"

#include <algorithm>

namespace gatewalk::syntax {

const Symbol* Scope::find(std::string_view name) const {
    if (indexByName.empty()) {
        // Most names differ in length or in their first letter, which spares a call of memcmp.
        const auto found = std::ranges::find_if(symbols, [name](const Symbol& symbol) {
            return symbol.name.size() == name.size() && symbol.name[0] == name[0] && symbol.name == name;
        });
        return found == symbols.end() ? nullptr : &*found;
    }
    const auto found = indexByName.find(name);
    return found == indexByName.end() ? nullptr : &symbols[found->second];
}

std::string Scope::mangle(std::string_view name) const {
    const size_t firstLetter = className.find_first_not_of('_');
    if (!name.starts_with("__") || name.ends_with("__") || name.find('.') != std::string_view::npos ||
        firstLetter == std::string_view::npos)
        return std::string(name);
    return std::string("_").append(className.substr(firstLetter)).append(name);
}

void ScopeAnalysis::report(Range range, std::string message) {
    if (!scopes.error)
        scopes.error = makeSyntaxError(tree.source(), range, std::move(message));
}

Symbol& ScopeAnalysis::symbol(const Scope& scope, std::string_view name) {
    constexpr size_t kFewSymbols = 16;
    if (const Symbol* known = scope.find(name))
        return const_cast<Symbol&>(*known);
    Scope& owner = writable(scope);
    owner.symbols.reserve(kFewSymbols / 2);
    owner.symbols.push_back({name});
    for (size_t i = owner.indexByName.size(); owner.symbols.size() > kFewSymbols && i < owner.symbols.size(); ++i)
        owner.indexByName.emplace(owner.symbols[i].name, i);
    return owner.symbols.back();
}

Scopes analyzeScopes(const Tree& tree, ScopeOptions options) {
    ScopeAnalysis analysis{tree, options};
    collectSymbols(analysis);
    resolveSymbols(analysis);
    checkPlacement(analysis);
    return std::move(analysis.scopes);
}

} // namespace gatewalk::syntax
