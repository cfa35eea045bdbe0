#include "analysis/statement_finder.h"

#include <tree_sitter/api.h>

#include <algorithm>

extern "C" const TSLanguage* tree_sitter_python();

namespace gatewalk::analysis {
namespace {

/// tree-sitter's error recovery can take very long on text that is nothing like Python.
constexpr uint64_t kTimeoutMicroseconds = 1'000'000;

TSPoint pointAt(const syntax::Source& source, uint32_t offset) {
    const uint32_t line = source.lineOf(offset);
    return {line - 1, offset - source.lineRange(line).begin};
}

/// The one replacement that turns `before` into `after`.
TSInputEdit difference(const syntax::Source& before, const syntax::Source& after) {
    const std::string& a = before.text();
    const std::string& b = after.text();
    const auto start = static_cast<uint32_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
    const auto [oldTail, newTail] = std::mismatch(a.rbegin(), a.rend() - start, b.rbegin(), b.rend() - start);
    const auto oldEnd = static_cast<uint32_t>(a.rend() - oldTail);
    const auto newEnd = static_cast<uint32_t>(b.rend() - newTail);
    return {start, oldEnd, newEnd, pointAt(before, start), pointAt(before, oldEnd), pointAt(after, newEnd)};
}

bool hasType(TSNode node, std::string_view type) {
    return ts_node_type(node) == type;
}

} // namespace

StatementFinder::StatementFinder() : m_parser(nullptr, ts_parser_delete), m_tree(nullptr, ts_tree_delete) {}

void StatementFinder::update(const syntax::Source& source) {
    if (!m_parser) {
        m_parser.reset(ts_parser_new());
        ts_parser_set_language(m_parser.get(), tree_sitter_python());
        ts_parser_set_timeout_micros(m_parser.get(), kTimeoutMicroseconds);
    }
    if (m_tree) {
        const TSInputEdit edit = difference(m_source, source);
        ts_tree_edit(m_tree.get(), &edit);
    }
    m_source = source;
    ts_parser_reset(m_parser.get());
    m_tree.reset(ts_parser_parse_string(m_parser.get(), m_tree.get(), source.text().data(),
                                        static_cast<uint32_t>(source.text().size())));
}

std::optional<syntax::Range> StatementFinder::statementAt(uint32_t offset) const {
    if (!m_tree)
        return std::nullopt;
    std::optional<TSNode> statement;
    for (TSNode node = ts_tree_root_node(m_tree.get());;) {
        const TSNode child = ts_node_first_named_child_for_byte(node, offset);
        if (ts_node_is_null(child) || ts_node_start_byte(child) > offset)
            break;
        if (hasType(node, "module") || hasType(node, "block") ||
            std::string_view(ts_node_type(child)).ends_with("_clause"))
            statement = hasType(child, "for_in_clause") || hasType(child, "if_clause") || hasType(child, "with_clause")
                            ? statement
                            : child;
        node = child;
    }
    if (!statement || hasType(*statement, "ERROR"))
        return std::nullopt;
    for (uint32_t i = 0; i < ts_node_child_count(*statement); ++i) {
        if (const TSNode child = ts_node_child(*statement, i); hasType(child, ":"))
            return syntax::Range{ts_node_start_byte(*statement), ts_node_end_byte(child)};
    }
    return syntax::Range{ts_node_start_byte(*statement), ts_node_end_byte(*statement)};
}

} // namespace gatewalk::analysis
