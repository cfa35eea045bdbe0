// Describes what the parser makes of each NUL-terminated program on stdin, in a form that the tests can also derive
// from CPython. The argument picks the description: `tree`, `scopes` or `unparse`.

#include "syntax/queries.h"
#include "syntax/resuming_parser.h"
#include "syntax/scopes.h"
#include "syntax/unparse.h"

#include <fmt/core.h>

#include <iostream>

using namespace gatewalk::syntax;

namespace {

template <class... Kinds>
std::string contextOf(const Node& node) {
    constexpr const char* kNames[] = {"Load", "Store", "Del"};
    return ((node.is<Kinds>() ? kNames[static_cast<int>(node.as<Kinds>().ctx)] : std::string()) + ...);
}

/// The fields that are not children.
std::string detailsOf(const Node& node) {
    if (node.is<Name>() || node.is<Constant>())
        return unparse(node);
    if (const auto* attribute = node.tryAs<Attribute>())
        return std::string(attribute->attr.text);
    if (const auto* binary = node.tryAs<BinOp>())
        return std::string(operatorName(binary->op));
    if (const auto* assignment = node.tryAs<AugAssign>())
        return std::string(operatorName(assignment->op));
    if (const auto* alias = node.tryAs<Alias>())
        return fmt::format("{} {}", alias->name.text, alias->asname.text);
    if (const auto* import = node.tryAs<ImportFrom>())
        return fmt::format("{} {}", import->level, import->module.text);
    return {};
}

void printTree(const Source& source, const Node& node, int depth) {
    const Position begin = source.position(node.range.begin, ColumnUnit::Byte);
    const Position end = source.position(node.range.end, ColumnUnit::Byte);
    fmt::print("{}|{}|{}:{}-{}:{}|{}|{}\n", depth, kindName(node.kind), begin.line, begin.column - 1, end.line,
               end.column - 1, contextOf<Name, Attribute, Subscript, Starred, AnySequence>(node), detailsOf(node));
    forEachChild(node, [&](const Node& child) { printTree(source, child, depth + 1); });
}

void printScopes(const Source& source, const Scopes& scopes) {
    constexpr const char* kBindings[] = {"local", "cell", "free", "global", "implicit"};
    for (const Scope& scope : scopes.all) {
        for (const Symbol& symbol : scope.symbols) {
            fmt::print("{} {} {} {}{}\n", kindName(scope.node->kind), source.lineOf(scope.node->range.begin),
                       symbol.name, kBindings[static_cast<int>(symbol.binding)], symbol.isCaptured ? " captured" : "");
        }
    }
}

/// Each \1 ends an earlier attempt, which has a mistake.
ParseResult parseLastAttempt(std::string text) {
    ResumingParser parser;
    for (size_t end = 0; (end = text.find('\1')) != std::string::npos; text.erase(0, end + 1)) {
        if (parser.parse({"probe", text.substr(0, end)}).tree)
            parser = {};
    }
    return parser.parse({"probe", text});
}

void describe(std::string_view mode, std::string text) {
    const ParseResult parsed =
        mode == "resumed" ? parseLastAttempt(text) : parseModule(Source("probe", std::move(text)));
    const Scopes scopes = parsed.tree ? analyzeScopes(*parsed.tree, {.allowTopLevelAwait = false}) : Scopes();
    if (const auto& error = parsed.tree ? scopes.error : parsed.error) {
        fmt::print("{}|{}|{}|{}\n", error->type, error->start.line, error->start.column, error->message);
    } else if (mode == "tree" || mode == "resumed") {
        printTree(parsed.tree->source(), parsed.tree->root(), 0);
    } else if (mode == "scopes") {
        printScopes(parsed.tree->source(), scopes);
    } else if (mode == "unparse") {
        for (const Node* node : parsed.tree->nodes()) {
            if (node->isExpression() && node->parent->isStatement())
                fmt::print("{}\n", unparse(*node));
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    for (std::string text; std::getline(std::cin, text, '\0');) {
        describe(argc > 1 ? argv[1] : "", text);
        std::putchar('\0');
    }
}
