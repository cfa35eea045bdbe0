#include "recording/recorded_refusals.h"

#include "base/strings.h"

#include <algorithm>

namespace gatewalk::recording {

using policy::Block;
using policy::Fix;

namespace {

constexpr std::string_view kActions[] = {"add", "remove", "set"};
constexpr std::pair<std::string_view, std::string Block::*> kTexts[] = {
    {"subject", &Block::subject}, {"rule", &Block::rule},       {"message", &Block::message},
    {"rewrite", &Block::rewrite}, {"warning", &Block::warning}, {"reason", &Block::reason}};

/// The recording may be a stranger's, and a fix is offered as a button: only what a guard could propose is taken.
std::optional<Fix> readFix(const Data& fields) {
    const std::string& key = fields["key"].text();
    const auto* action = std::ranges::find_if(kActions, [&](std::string_view name) { return fields.has(name); });
    if (action == std::end(kActions))
        return std::nullopt;
    Fix fix{key, static_cast<Fix::Action>(action - kActions), fields[*action].text(), fields["admits"].text()};
    const bool isKnown = fix.action == Fix::Action::Set
                             ? key == "network.allow_loopback" && fix.value == "true"
                             : strings::isAmong(key, "workspace.read workspace.write workspace.protected shell.allow "
                                                     "shell.deny network.allow_cidrs");
    return isKnown ? std::optional(std::move(fix)) : std::nullopt;
}

} // namespace

JsonText refusalJson(const Block* block) {
    if (!block)
        return {};
    JsonObject json;
    json.add("gate", gateId(block->gate)).add("origin", block->origin.describe());
    for (const auto& [key, text] : kTexts)
        json.add(key, block->*text);
    if (const std::optional<Fix>& fix = block->fix) {
        const std::string_view action = kActions[static_cast<size_t>(fix->action)];
        json.add("fix", JsonObject().add("key", fix->key).add(action, fix->value).add("admits", fix->admits));
    }
    return json;
}

std::shared_ptr<const Block> readRefusal(const Data& fields) {
    Block block{.origin = {policy::Origin::Kind::Host, fields["origin"].text()}, .fix = readFix(fields["fix"])};
    for (const auto& [key, text] : kTexts)
        block.*text = fields[key].text();
    for (int gate = 0; !isLimit(static_cast<policy::Gate>(gate)); ++gate) {
        block.gate = static_cast<policy::Gate>(gate);
        if (gateId(block.gate) == fields["gate"].text())
            return std::make_shared<const Block>(std::move(block));
    }
    return nullptr;
}

JsonText rejectionJson(const std::optional<interpreter::Rejection>& rejection) {
    if (!rejection)
        return {};
    return JsonObject()
        .add("type", rejection->type)
        .add("message", rejection->message)
        .add("begin", rejection->range.begin)
        .add("end", rejection->range.end)
        .add("refusal", refusalJson(rejection->block.get()))
        .add("text", rejection->text)
        .add("concerns_tools", rejection->concernsTools);
}

std::optional<interpreter::Rejection> readRejection(const Data& fields, size_t codeSize) {
    if (!fields.isObject())
        return std::nullopt;
    const auto offset = [&](std::string_view key, double least) {
        const double number = fields[key].number().value_or(0);
        return static_cast<uint32_t>(number >= least ? std::min(number, static_cast<double>(codeSize)) : least);
    };
    return interpreter::Rejection{fields["type"].text(),
                                  fields["message"].text(),
                                  {offset("begin", 0), offset("end", offset("begin", 0))},
                                  readRefusal(fields["refusal"]),
                                  fields["text"].text(),
                                  fields["concerns_tools"].isTrue()};
}

} // namespace gatewalk::recording
