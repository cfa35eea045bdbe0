#include "transcript/mapped_text.h"

#include "base/invariant.h"

#include <algorithm>
#include <functional>

namespace gatewalk::transcript {

MappedText::MappedText(std::string text, size_t fileOffset) : m_text(std::move(text)), m_anchors{{0, fileOffset}} {}

MappedText MappedText::fromParts(std::string text, std::vector<Anchor> anchors) {
    GATEWALK_ASSERT(std::ranges::is_sorted(anchors, {}, &Anchor::offset));
    MappedText result;
    result.m_text = std::move(text);
    result.m_anchors = std::move(anchors);
    return result;
}

std::vector<MappedText::Anchor>::const_iterator MappedText::anchorAfter(size_t offset) const {
    return std::partition_point(m_anchors.begin(), m_anchors.end(),
                                [offset](const Anchor& anchor) { return anchor.offset <= offset; });
}

size_t MappedText::fileOffset(size_t offset) const {
    const auto next = anchorAfter(offset);
    if (next == m_anchors.begin())
        return 0;
    const Anchor& anchor = *std::prev(next);
    const size_t place = anchor.fileOffset + (offset - anchor.offset);
    return next == m_anchors.end() ? place : std::min(place, std::max(next->fileOffset, anchor.fileOffset));
}

std::optional<size_t> MappedText::offsetAt(size_t place) const {
    if (m_anchors.empty() || place < fileOffset(0) || place > fileOffset(m_text.size()))
        return std::nullopt;
    const auto next = std::partition_point(m_anchors.begin(), m_anchors.end(),
                                           [place](const Anchor& anchor) { return anchor.fileOffset <= place; });
    const Anchor& anchor = *std::prev(next);
    const size_t last = next == m_anchors.end() ? m_text.size() : next->offset - 1;
    return std::min(anchor.offset + (place - anchor.fileOffset), last);
}

void MappedText::anchorEnd(size_t fileOffset) {
    if (!m_anchors.empty() && m_anchors.back().offset == m_text.size())
        m_anchors.pop_back();
    if (m_anchors.empty() || m_anchors.back().fileOffset + (m_text.size() - m_anchors.back().offset) != fileOffset)
        m_anchors.push_back({m_text.size(), fileOffset});
}

void MappedText::append(const MappedText& source, std::string_view part) {
    // Such as the "" that stands for a part which was not found.
    if (std::less()(part.data(), source.m_text.data()) ||
        std::less()(source.m_text.data() + source.m_text.size(), part.data()))
        return appendUnmapped(part);
    const auto start = static_cast<size_t>(part.data() - source.m_text.data());
    GATEWALK_ASSERT(start + part.size() <= source.m_text.size());
    // Nearly all that is appended comes straight from the file.
    if (source.m_anchors.size() == 1 && source.m_anchors[0].offset == 0)
        return appendDecoded(part, source.m_anchors[0].fileOffset + start);
    anchorEnd(source.fileOffset(start));
    for (auto anchor = source.anchorAfter(start);
         anchor != source.m_anchors.end() && anchor->offset <= start + part.size(); ++anchor)
        m_anchors.push_back({m_text.size() + anchor->offset - start, anchor->fileOffset});
    m_text.append(part);
}

void MappedText::appendDecoded(std::string_view decoded, size_t fileOffset) {
    anchorEnd(fileOffset);
    m_text.append(decoded);
}

void MappedText::appendUnmapped(std::string_view text) {
    const size_t place = fileOffset(m_text.size());
    m_text.append(text);
    anchorEnd(place);
}

MappedText MappedText::slice(std::string_view part) const {
    MappedText result;
    result.append(*this, part);
    return result;
}

MappedText MappedText::without(std::string_view part) const {
    if (part.empty())
        return *this;
    MappedText result;
    std::string_view rest = m_text;
    for (size_t found = rest.find(part); found != std::string_view::npos; found = rest.find(part)) {
        result.append(*this, rest.substr(0, found));
        rest.remove_prefix(found + part.size());
    }
    result.append(*this, rest);
    return result;
}

} // namespace gatewalk::transcript
