#include "recording/recorded_files.h"

#include "base/base64.h"
#include "base/utf8.h"
#include "recording/recorded_refusals.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace gatewalk::recording {

using workspace::FileExchange;
using workspace::kRequestNames;

namespace {

uint64_t unsignedIn(const Data& number) {
    uint64_t count = 0;
    std::from_chars(number.text().data(), number.text().data() + number.text().size(), count);
    return count;
}

/// A path is bytes, which need not be text.
JsonObject& addPath(JsonObject& object, const std::string& key, const std::string& path) {
    return utf8::firstInvalidByte(path) ? object.add(key + "_bytes", base64::encode(path)) : object.add(key, path);
}

std::string readPath(const Data& fields, const std::string& key) {
    return fields.has(key) ? fields[key].text() : base64::decode(fields[key + "_bytes"].text()).value_or("");
}

} // namespace

JsonText filesJson(const workspace::FileJournal& journal) {
    if (journal == workspace::FileJournal())
        return {};
    std::vector<JsonObject> requests;
    std::map<const std::string*, size_t> firstWith;
    for (const auto& [request, reply] : journal.exchanges) {
        JsonObject json;
        addPath(json.add("do", kRequestNames[static_cast<size_t>(request.kind)]), "path", request.path);
        if (!request.target.empty())
            addPath(json, "target", request.target);
        for (const auto& [key, count] : {std::pair<const char*, uint64_t>{"offset", request.offset},
                                         {"size", request.size},
                                         {"crc32", request.checksum},
                                         {"errno", reply.error}})
            json.addIfAny(key, count != 0 ? count : JsonText());
        json.addIfAny("refusal", refusalJson(reply.refusal.get()));
        if (reply.shared) {
            const auto [first, isNew] = firstWith.try_emplace(reply.shared.get(), requests.size());
            isNew ? json.add("data", base64::encode(reply.data())) : json.add("data_of", first->second);
        }
        requests.push_back(std::move(json));
    }
    const auto madeFile = [](const auto& file) {
        const auto& [path, bytes, isKept] = file;
        JsonObject json;
        return addPath(json, "path", path).add("bytes", bytes).add("kept", isKept);
    };
    return JsonObject().add("requests", JsonText::list(requests)).add("made", JsonText::list(journal.made, madeFile));
}

workspace::FileJournal readFiles(const Data& fields) {
    workspace::FileJournal journal;
    for (const Data& entry : fields["requests"].items) {
        const auto* name = std::ranges::find(kRequestNames, entry["do"].text());
        if (name == std::end(kRequestNames))
            break;
        FileExchange exchange{
            {static_cast<workspace::Request::Kind>(name - kRequestNames), readPath(entry, "path"),
             readPath(entry, "target"), unsignedIn(entry["offset"]), unsignedIn(entry["size"]),
             static_cast<uint32_t>(unsignedIn(entry["crc32"]))},
            {.error = static_cast<int>(unsignedIn(entry["errno"])), .refusal = readRefusal(entry["refusal"])}};
        if (entry.has("data"))
            exchange.reply.shared =
                std::make_shared<const std::string>(base64::decode(entry["data"].text()).value_or(""));
        else if (entry.has("data_of") && unsignedIn(entry["data_of"]) < journal.exchanges.size())
            exchange.reply.shared = journal.exchanges[unsignedIn(entry["data_of"])].reply.shared;
        journal.exchanges.push_back(std::move(exchange));
    }
    for (const Data& file : fields["made"].items)
        journal.made.push_back({readPath(file, "path"), unsignedIn(file["bytes"]), file["kept"].isTrue()});
    return journal;
}

} // namespace gatewalk::recording
