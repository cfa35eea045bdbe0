#include "host/imports_ahead.h"

#include "base/strings.h"
#include "policy/gates.h"
#include "runtime/runtime.h"
#include "syntax/ast.h"

#include <algorithm>

namespace gatewalk::host {
namespace {

/// An eager package loads nearly everything when it is imported. A lazy one loads a submodule only when that is named.
constexpr std::string_view kEagerPackages = "mpmath networkx numpy pandas seaborn sympy";
constexpr std::string_view kLazyPackages = "PIL matplotlib scipy sklearn statsmodels";

class ImportList {
public:
    void add(std::string_view module, const syntax::ImportFrom* from = nullptr) {
        const std::string_view package = strings::before(module, ".");
        const bool isLazy = strings::isAmong(package, kLazyPackages);
        if ((!isLazy && !strings::isAmong(package, kEagerPackages)) ||
            policy::checkImport(runtime::Runtime::current().policy, module))
            return;
        std::string entry(module);
        if (from && isLazy && module == package) {
            for (const syntax::Alias* alias : from->names)
                entry.append(",").append(alias->name.text);
        }
        if (!strings::isAmong(entry, text))
            text.append(text.empty() ? "" : " ").append(entry);
    }

    /// False if it is another kind of statement.
    bool add(const syntax::Node& statement) {
        if (const auto* from = statement.tryAs<syntax::ImportFrom>(); from && from->level == 0)
            add(from->module.text, from);
        else if (const auto* plain = statement.tryAs<syntax::Import>())
            std::ranges::for_each(plain->names, [this](const syntax::Alias* alias) { add(alias->name.text); });
        else
            return false;
        return true;
    }

    std::string text;
};

} // namespace

std::string importsAhead(std::string_view module) {
    ImportList imports;
    const syntax::Node* statement = runtime::Runtime::current().place().node;
    while (statement && !statement->isStatement())
        statement = statement->parent;
    if (const auto* top = statement ? statement->parent->tryAs<syntax::Module>() : nullptr) {
        for (auto next = std::ranges::find(top->body, statement); next != top->body.end() && imports.add(**next);)
            ++next;
    }
    if (imports.text.empty())
        imports.add(module);
    return imports.text;
}

} // namespace gatewalk::host
