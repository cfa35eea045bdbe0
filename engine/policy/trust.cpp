#include "policy/trust.h"

#include "base/files.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::policy {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kStoreVersion = 1;

/// The store holds each trusted text in full, which needs no hash and shows the user what was trusted.
Json readStore() {
    const std::string path = trustStorePath();
    if (!files::isRegularFile(path))
        return {{"version", kStoreVersion}, {"files", Json::object()}};
    Json store = Json::parse(files::read(path), nullptr, false);
    if (!store.is_object() || store["version"] != kStoreVersion || !store["files"].is_object())
        throw files::FileError(fmt::format("cannot read {}: it is damaged, or from a newer release", path));
    return store;
}

} // namespace

std::string trustStorePath() {
    const char* config = std::getenv("XDG_CONFIG_HOME");
    const char* home = std::getenv("HOME");
    // A relative path would let the folder being opened supply its own trust.
    const std::string folder =
        config && *config == '/' ? config : fmt::format("{}/.config", home && *home == '/' ? home : "");
    return folder + "/gatewalk/trust.json";
}

bool isTrusted(const syntax::Source& file) {
    try {
        return readStore()["files"][files::canonical(file.name())] == file.text();
    } catch (const files::FileError&) {
        return false;
    }
}

void setTrusted(const syntax::Source& file, bool trusted) {
    Json store = readStore();
    const std::string path = files::canonical(file.name());
    if (trusted)
        store["files"][path] = file.text();
    else
        store["files"].erase(path);
    files::writeAtomically(trustStorePath(), store.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

} // namespace gatewalk::policy
