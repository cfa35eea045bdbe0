#include "analysis/statement_finder.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <memory>

extern "C" const TSLanguage* tree_sitter_python();

namespace gatewalk::analysis {
namespace {

/// Error recovery can take very long on text that is nothing like Python.
constexpr uint64_t kTimeoutMicroseconds = 200'000;
/// tree-sitter 0.20 corrupts memory once a node has more than 65,535 children.
constexpr uint32_t kMaxWindowBytes = 32'000;

bool isOneOf(TSNode node, std::initializer_list<std::string_view> types) {
    return std::find(types.begin(), types.end(), ts_node_type(node)) != types.end();
}

std::optional<TSNode> innermostStatement(TSNode node, uint32_t offset) {
    std::optional<TSNode> statement;
    while (true) {
        const TSNode child = ts_node_first_named_child_for_byte(node, offset);
        if (ts_node_is_null(child) || ts_node_start_byte(child) > offset)
            return statement;
        if (isOneOf(node, {"module", "block", "decorated_definition"}) ||
            isOneOf(child, {"elif_clause", "else_clause", "except_clause", "except_group_clause", "finally_clause"}))
            statement = child;
        node = child;
    }
}

uint32_t endOfHeader(TSNode statement) {
    for (uint32_t i = 0; i < ts_node_child_count(statement); ++i) {
        if (const TSNode child = ts_node_child(statement, i); isOneOf(child, {":"}))
            return ts_node_end_byte(child);
    }
    return ts_node_end_byte(statement);
}

} // namespace

std::optional<syntax::Range> findStatement(const syntax::Source& source, syntax::Range window, uint32_t offset) {
    if (window.size() > kMaxWindowBytes)
        return std::nullopt;
    const std::unique_ptr<TSParser, void (*)(TSParser*)> parser(ts_parser_new(), ts_parser_delete);
    ts_parser_set_language(parser.get(), tree_sitter_python());
    ts_parser_set_timeout_micros(parser.get(), kTimeoutMicroseconds);
    const std::unique_ptr<TSTree, void (*)(TSTree*)> tree(
        ts_parser_parse_string(parser.get(), nullptr, source.slice(window).data(), window.size()), ts_tree_delete);
    const std::optional<TSNode> statement =
        tree ? innermostStatement(ts_tree_root_node(tree.get()), offset - window.begin) : std::nullopt;
    if (!statement || isOneOf(*statement, {"ERROR"}))
        return std::nullopt;
    return syntax::Range{window.begin + ts_node_start_byte(*statement), window.begin + endOfHeader(*statement)};
}

} // namespace gatewalk::analysis
