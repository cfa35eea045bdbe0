#include "syntax/scopes.h"

#include "syntax/scopes/passes.h"

namespace gatewalk::syntax {

const Symbol* Scope::find(std::string_view name) const {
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
    Scope& owner = writable(scope);
    const auto [entry, isNew] = owner.indexByName.try_emplace(name, static_cast<uint32_t>(owner.symbols.size()));
    if (isNew)
        owner.symbols.push_back({name});
    return owner.symbols[entry->second];
}

Scopes analyzeScopes(const Tree& tree, ScopeOptions options) {
    ScopeAnalysis analysis{tree, options};
    collectSymbols(analysis);
    resolveSymbols(analysis);
    checkPlacement(analysis);
    return std::move(analysis.scopes);
}

} // namespace gatewalk::syntax
