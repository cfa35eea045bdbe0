#pragma once

// How smolagents gets from a model's reply to the code that it runs.

#include <string>
#include <string_view>
#include <vector>

namespace gatewalk::smolagents {

/// The marks around a block of code. An agent may configure others.
struct CodeTags {
    std::string_view open = "<code>";
    std::string_view close = "</code>";
};

/// What joins the blocks of one reply into one step.
constexpr std::string_view kBlockSeparator = "\n\n";

/// The stripped blocks between `tags`, or else between Python fences, or else the whole reply if it is Python; all as
/// views of `reply`. The closing mark is a stop sequence for the model, so the last block may lack it.
std::vector<std::string_view> findCodeBlocks(std::string_view reply, CodeTags tags = {});

/// What is added to the name of a variable called `final_answer`, so that it does not replace the tool.
constexpr std::string_view kAnswerVariableSuffix = "_variable";

/// The offsets at which `kAnswerVariableSuffix` goes: none unless the code both assigns and calls `final_answer`.
/// The search is textual, so it also reaches into strings and comments.
std::vector<size_t> findAnswerVariables(std::string_view code);

} // namespace gatewalk::smolagents
