#include "agent/reply_code.h"

#include "agent/reply_parts.h"
#include "base/regex.h"
#include "base/strings.h"
#include "syntax/parser.h"
#include "syntax/scopes.h"

#include <algorithm>
#include <set>

namespace gatewalk::agent {
namespace {

using namespace strings;

/// Without blank lines around it, and without the indentation of its first line.
std::string dedented(std::string_view body) {
    const size_t first = body.find_first_not_of(kWhitespace);
    if (first == kNowhere)
        return {};
    body.remove_prefix(body.rfind('\n', first) + 1);
    const std::string_view margin = body.substr(0, body.find_first_not_of(" \t"));
    std::string code;
    for (std::string_view line : lines(trimEnd(body))) {
        consume(line, margin);
        code.append(line).append("\n");
    }
    return code;
}

bool pretendsToObserve(std::string_view prose) {
    return std::ranges::any_of(lines(prose), [](std::string_view line) {
        line = trimStart(line, " *#");
        return line.starts_with("Observation") || line.starts_with("Output:");
    });
}

/// Ends the reply where the model starts to make up what its code gave. Returns whether it did so.
bool dropInventedObservation(ReplyParts& parts) {
    const auto first = std::ranges::find_if(parts.blocks, [](const CodeBlock& block) {
        return block.mark != CodeBlock::Mark::OtherLanguage && !block.isInSentence;
    });
    if (first == parts.blocks.end())
        return false;
    const auto next = std::find_if(first + 1, parts.blocks.end(),
                                   [](const CodeBlock& block) { return pretendsToObserve(block.lead); });
    const std::string_view invented = next == parts.blocks.end() ? parts.tail : next->lead;
    if (!pretendsToObserve(invented))
        return false;
    parts.text = {parts.text.data(), invented.data()};
    parts.blocks.erase(next, parts.blocks.end());
    return true;
}

/// Whether the words before a block say that it, or the block before it, is not to be run now.
bool isDisowned(const CodeBlock& block) {
    static const Regex kPutOff(
        R"(\b(?:next|later|following)\s+(?:step|turn|reply)\b[^.!?]*\z|\b(?:ignore|disregard|scratch|forget)\s+(?:that|the\s+above)\b)",
        {.ignoresCase = true});
    static const Regex kNegated(R"((?:\bnot|n't|\bnever|\bavoid)\b[^.!?:\n]*\z)", {.ignoresCase = true});
    return (block.isInSentence ? kNegated : kPutOff).search(block.lead) == Regex::Result::Found;
}

/// The blocks that are marked most strongly as code to run. The others are drafts, examples or mentions.
std::vector<std::string> strongestBlocks(const std::vector<CodeBlock>& blocks) {
    std::vector<std::string> strongest;
    std::pair<bool, CodeBlock::Mark> best;
    for (const CodeBlock& block : blocks) {
        const std::pair rank(!block.isInSentence, block.mark);
        std::string code = dedented(block.body);
        if (block.mark == CodeBlock::Mark::OtherLanguage || code.empty() || rank < best ||
            (block.isInSentence && isDisowned(block)))
            continue;
        if (rank > best)
            strongest.clear();
        best = rank;
        if (std::ranges::count(strongest, code) == 0)
            strongest.push_back(std::move(code));
    }
    return strongest;
}

struct GlobalNames {
    std::set<std::string> bound;
    /// Read, and not bound.
    std::set<std::string> needed;
};

GlobalNames globalsOf(const std::string& code) {
    GlobalNames names;
    const syntax::ParseResult parsed = syntax::parseModule({"block", code});
    if (!parsed.tree)
        return names;
    const syntax::Scopes scopes = syntax::analyzeScopes(*parsed.tree);
    for (const syntax::Scope& scope : scopes.all) {
        for (const syntax::Symbol& symbol : scope.symbols) {
            if (!scope.parent && symbol.isAssigned)
                names.bound.emplace(symbol.name);
            else if (symbol.binding == syntax::Binding::GlobalImplicit &&
                     !names.bound.contains(std::string(symbol.name)))
                names.needed.emplace(symbol.name);
        }
    }
    return names;
}

/// One program from blocks that are marked alike: the last, after those that it builds on. An earlier block that would
/// give the answer too is a draft. Of any other, nobody can tell whether it is a draft or a step.
std::optional<std::string> programOf(const std::vector<std::string>& blocks) {
    std::string program = blocks.back();
    const bool answers = globalsOf(program).needed.contains("final_answer");
    for (auto block = blocks.rbegin() + 1; block != blocks.rend(); ++block) {
        const GlobalNames names = globalsOf(*block);
        const std::set<std::string> needed = globalsOf(program).needed;
        const bool isNeeded = std::ranges::any_of(names.bound, [&](const auto& name) { return needed.contains(name); });
        const bool isDraft = answers && names.needed.contains("final_answer");
        if (isNeeded == isDraft)
            return std::nullopt;
        if (isNeeded)
            program.insert(0, *block);
    }
    return program;
}

} // namespace

ReplyCode findCode(const ModelReply& reply) {
    ReplyParts parts = splitReply(reply.text);
    const bool hasInvented = dropInventedObservation(parts);
    ReplyCode found{std::string(parts.text)};
    // What came before a cut may be a draft, or the half of a program.
    const bool endsWithBlock =
        !parts.blocks.empty() && parts.blocks.back().isClosed && (hasInvented || trim(parts.tail).empty());
    if (reply.end == ModelReply::End::Stopped || (reply.end == ModelReply::End::OutOfTokens && !endsWithBlock)) {
        found.reason = NoCode::ReplyCut;
    } else if (const std::vector<std::string> blocks = strongestBlocks(parts.blocks); !blocks.empty()) {
        const bool isDoubtful =
            blocks.size() > 1 && std::any_of(parts.blocks.begin() + 1, parts.blocks.end(), isDisowned);
        found.code = programOf(blocks);
        if (isDoubtful && found.code != blocks.back())
            found.code.reset();
        found.reason = NoCode::SeveralBlocks;
    } else if (contains(found.reply, "(") && !syntax::parseModule({"reply", found.reply}).error) {
        found.code = dedented(found.reply);
    }
    return found;
}

} // namespace gatewalk::agent
