#include "policy/trust.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/json.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace gatewalk::policy {
namespace {

constexpr int kStoreVersion = 1;

/// The store holds each trusted text in full, which needs no hash and shows the user what was trusted.
Json readStore() {
    const std::string path = trustStorePath();
    if (!files::isRegularFile(path))
        return {{"version", kStoreVersion}, {"files", Json::object()}};
    Json store = parseJson(files::read(path));
    if (!store.is_object() || store["version"] != kStoreVersion || !store["files"].is_object())
        throw files::FileError(fmt::format("cannot read {}: it is damaged, or from a newer release", path));
    return store;
}

} // namespace

std::string trustStorePath() {
    const std::string config = environment::variable("XDG_CONFIG_HOME");
    // A relative path would let the folder being opened supply its own trust.
    const std::string folder = config.starts_with('/') ? config : environment::home() + "/.config";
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
