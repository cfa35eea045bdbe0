#include "lsp/unit.h"

#include "syntax/cells.h"

#include <algorithm>

namespace gatewalk::lsp {

Unit::Unit(std::vector<Piece> pieces, policy::LoadedPolicy policy, analysis::InstalledLibraries* libraries)
    : m_pieces(std::move(pieces)), m_policy(std::move(policy)), m_program({"", join()}, m_policy.policy, libraries) {
    diagnostics = analysis::diagnose(m_program);
    std::erase_if(diagnostics, [](const analysis::Diagnostic& diagnostic) { return diagnostic.repeatsError; });
}

std::string Unit::join() {
    std::string text;
    for (const Piece& piece : m_pieces) {
        text += m_starts.empty() ? "" : "\n";
        m_starts.push_back(static_cast<uint32_t>(text.size()));
        text += piece.code.text();
    }
    return text;
}

size_t Unit::pieceAt(uint32_t offset) const {
    return std::upper_bound(m_starts.begin(), m_starts.end(), offset) - m_starts.begin() - 1;
}

DocumentRange Unit::placeOf(syntax::Range range) const {
    const size_t index = pieceAt(range.begin);
    const Piece& piece = m_pieces[index];
    const auto inFile = [&](uint32_t offset) {
        return static_cast<uint32_t>(
            piece.code.fileOffset(std::min<size_t>(offset - m_starts[index], piece.code.text().size())));
    };
    return {piece.uri, {inFile(range.begin), inFile(range.end)}};
}

std::optional<uint32_t> Unit::offsetOf(const std::string& uri, uint32_t offset) const {
    for (size_t i = 0; i < m_pieces.size(); ++i) {
        const transcript::MappedText& code = m_pieces[i].code;
        if (m_pieces[i].uri != uri)
            continue;
        if (const std::optional<size_t> inside =
                offset == code.fileOffset(code.text().size()) ? code.text().size() : code.offsetAt(offset))
            return m_starts[i] + static_cast<uint32_t>(*inside);
    }
    return std::nullopt;
}

std::vector<syntax::Range> Unit::steps() const {
    std::vector<syntax::Range> steps;
    for (size_t i = 0; i < m_pieces.size(); ++i) {
        for (const syntax::Range cell : syntax::cells({"", m_pieces[i].code.text()}))
            steps.push_back({m_starts[i] + cell.begin, m_starts[i] + cell.end});
    }
    return steps;
}

} // namespace gatewalk::lsp
