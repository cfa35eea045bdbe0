#include "agent/reply_parts.h"

#include "base/fences.h"
#include "base/strings.h"

#include <algorithm>

namespace gatewalk::agent {
namespace {

using namespace strings;
using Mark = CodeBlock::Mark;

constexpr std::string_view kFence = "```";
constexpr std::string_view kThinkingStarts[] = {"<think>", "<thinking>", "[THINK]"};
constexpr std::string_view kThinkingEnds[] = {"</think>", "</thinking>", "[/THINK]"};

/// The one of `marks` that `text` starts with, or nothing.
std::string_view leadingMark(std::string_view text, const auto& marks) {
    const auto* found = std::ranges::find_if(marks, [&](std::string_view mark) { return text.starts_with(mark); });
    return found == std::end(marks) ? "" : *found;
}

class ReplySplitter {
public:
    explicit ReplySplitter(std::string_view reply) : m_reply(reply) {}

    ReplyParts split() {
        while (m_at < m_reply.size()) {
            if (const std::string_view end = leadingMark(rest(), kThinkingEnds); !end.empty() && !isQuoted())
                dropUpTo(m_at + end.size());
            else if (!leadingMark(rest(), kThinkingStarts).empty() && startsLine(m_at))
                skipThinking();
            else if (rest().starts_with(kFence) || (rest().starts_with("<code>") && !isQuoted()))
                takeBlock();
            else
                ++m_at;
        }
        return {trim(m_reply.substr(m_start)), std::move(m_blocks), m_reply.substr(m_proseStart)};
    }

private:
    std::string_view rest() const { return m_reply.substr(m_at); }
    /// Whether a backtick comes just before, as in prose that only mentions a tag.
    bool isQuoted() const { return m_at > 0 && m_reply[m_at - 1] == '`' && m_at != m_proseStart; }
    bool startsLine(size_t at) const {
        const std::string_view lead = trimEnd(m_reply.substr(m_start, at - m_start), " \t");
        return lead.empty() || lead.ends_with('\n');
    }

    /// Drops all before `end` as the model's thinking. A chat template may write the opening tag itself, so the closing
    /// one alone is enough.
    void dropUpTo(size_t end) {
        m_blocks.clear();
        m_start = m_proseStart = m_at = end;
    }

    void skipThinking() {
        while (m_at < m_reply.size() && leadingMark(rest(), kThinkingEnds).empty())
            ++m_at;
        if (m_at < m_reply.size() || m_blocks.empty())
            dropUpTo(m_at + leadingMark(rest(), kThinkingEnds).size());
    }

    void takeBlock() {
        CodeBlock block{Mark::CodeTag, m_reply.substr(m_proseStart, m_at - m_proseStart)};
        const bool followsProse = !startsLine(m_at);
        if (rest().starts_with(kFence))
            takeFence(block);
        else
            takeTagged(block);
        const bool precedesProse = block.isClosed && !trim(before(rest(), "\n")).empty();
        block.isInSentence = contains(block.body, "\n") ? followsProse && precedesProse : followsProse || precedesProse;
        m_blocks.push_back(block);
        m_proseStart = m_at;
    }

    // The end of the thinking also ends a draft that it held.

    void takeFence(CodeBlock& block) {
        const fences::Fence fence = fences::readAt(m_reply, m_at, fences::Rules::Reply, kThinkingEnds);
        block.mark = fence.isPython()         ? Mark::PythonFence
                     : fence.language.empty() ? Mark::BareFence
                                              : Mark::OtherLanguage;
        block.body = fence.body;
        block.isClosed = fence.isClosed;
        m_at = fence.end;
    }

    void takeTagged(CodeBlock& block) {
        constexpr std::string_view kCloser = "</code>";
        m_at += std::string_view("<code>").size();
        block.body = rest().substr(0, fences::lengthOfPython(rest(), kCloser, kThinkingEnds));
        m_at += block.body.size();
        block.isClosed = rest().starts_with(kCloser);
        m_at += block.isClosed ? kCloser.size() : 0;
    }

    std::string_view m_reply;
    size_t m_at = 0;
    /// Where the thinking ended, and where the last block did.
    size_t m_start = 0;
    size_t m_proseStart = 0;
    std::vector<CodeBlock> m_blocks;
};

} // namespace

ReplyParts splitReply(std::string_view reply) {
    return ReplySplitter(reply).split();
}

} // namespace gatewalk::agent
