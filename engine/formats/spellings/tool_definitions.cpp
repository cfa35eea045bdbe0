#include "formats/spellings/tool_definitions.h"

#include "base/strings.h"

namespace gatewalk::formats {

using namespace strings;

namespace {

Data literalAtStart(std::string_view text) {
    return parseData({std::string(text), 0}, 0, Notation::Python).data;
}

void readImportsAfter(std::string_view text, std::string_view mark, Run& run) {
    const auto rest = after(text, mark);
    if (run.imports || !rest)
        return;
    if (trimStart(*rest).starts_with("You can import from any package")) {
        run.imports = {"*"};
    } else if (const Data list = literalAtStart(*rest); list.isList()) {
        run.imports.emplace();
        for (const Data& name : list.items)
            run.imports->push_back(name.text());
    }
}

/// `name(first: str, second=1) -> str`
std::optional<ToolDefinition> readSignature(std::string_view text) {
    ToolDefinition tool{.name = std::string(leadingWord(text))};
    text.remove_prefix(tool.name.size());
    if (tool.name.empty() || !consume(text, "("))
        return std::nullopt;
    tool.resultType = trim(afterLast(text, "->").value_or(""), " :");
    int depth = 0;
    for (size_t i = 0; i < text.size() && depth >= 0; ++i) {
        if (const auto name = leadingWord(trimStart(text.substr(i)));
            depth == 0 && (i == 0 || text[i - 1] == ',') && !name.empty())
            tool.parameters.emplace_back(name);
        depth +=
            static_cast<int>(text[i] == '[' || text[i] == '(') - static_cast<int>(text[i] == ']' || text[i] == ')');
    }
    return tool;
}

/// smolagents' `def` stubs from 1.14 on, and MINT's numbered signatures.
void readSignatures(std::string_view listing, std::vector<ToolDefinition>& tools) {
    const auto all = lines(listing);
    for (size_t i = 0; i < all.size(); ++i) {
        std::string_view line = all[i];
        const bool isNumbered = line.size() > 1 && line[0] == '[' && isDigit(line[1]);
        if (!isNumbered && !consume(line, "def "))
            continue;
        if (auto tool = readSignature(isNumbered ? after(line, "] ").value_or("") : line)) {
            tool->description = i + 1 < all.size() ? trim(all[i + 1], " \"") : "";
            tools.push_back(std::move(*tool));
        }
    }
}

/// The older `- name: description`, with the inputs and the output type on the lines below.
void readBullets(std::string_view listing, std::vector<ToolDefinition>& tools) {
    for (std::string_view line : lines(listing)) {
        if (consume(line, "- ") && line.substr(leadingWord(line).size()).starts_with(": ")) {
            tools.push_back({std::string(leadingWord(line)), std::string(*after(line, ": "))});
        } else if (tools.empty()) {
            continue;
        } else if (const auto inputs = after(line, "Takes inputs: ")) {
            tools.back().parameters = literalAtStart(*inputs).keys;
        } else if (const auto type = after(line, "Returns an output of type: ")) {
            tools.back().resultType = trim(*type);
        }
    }
}

std::optional<std::string_view> toolListing(std::string_view prompt) {
    if (const auto listing = after(prompt, "Tool function available"))
        return before(*listing, "\n---");
    if (const auto listing = after(prompt, "have access to these tools"))
        return before(*listing, "Here are the rules");
    if (const auto listing = afterLast(prompt, "have access to the following tools"))
        return before(*listing, "Here are the rules");
    return std::nullopt;
}

} // namespace

void readSystemPrompt(std::string_view prompt, Run& run) {
    readImportsAfter(prompt, "following list of modules:", run);
    readImportsAfter(prompt, "can only import the following python libraries:", run);
    const auto listing = toolListing(prompt);
    if (!listing || !run.tools.empty())
        return;
    readSignatures(*listing, run.tools);
    if (run.tools.empty())
        readBullets(*listing, run.tools);
    run.listsAllTools = !run.tools.empty();
}

void readImportsFromErrors(Run& run) {
    for (const Step& step : run.steps) {
        if (!step.observation.error || !contains(*step.observation.error, "Authorized"))
            continue;
        // A console breaks the lines anywhere, and may escape the brackets.
        std::string error = *step.observation.error;
        std::erase_if(error, [](char c) { return isSpace(c) || c == '\\'; });
        readImportsAfter(error, "Authorizedimportsare:", run);
    }
}

void readFunctionDefinitions(const Data& tools, Run& run) {
    for (const Data& entry : tools.items) {
        const Data& function = entry["function"].isObject() ? entry["function"] : entry;
        if (function["name"].isString())
            run.tools.push_back({function["name"].text(), function["description"].text(),
                                 function.firstOf({"parameters", "input_schema"})["properties"].keys});
    }
}

} // namespace gatewalk::formats
