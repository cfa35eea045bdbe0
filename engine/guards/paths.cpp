#include "guards/paths.h"

#include "base/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include <pwd.h>

namespace gatewalk::guards {

using policy::Block;
using policy::Entry;
using policy::Fix;
using policy::Gate;
using policy::Policy;

namespace {

bool isStandardStream(std::string_view path) {
    if (!strings::consume(path, "/proc/"))
        return false;
    const std::string_view process = strings::before(path, "/");
    return (process == "self" || std::ranges::all_of(process, strings::isDigit)) &&
           strings::isAmong(path.substr(process.size()), "/fd/0 /fd/1 /fd/2");
}

bool isDevice(std::string_view path) {
    return (path.starts_with("/dev/") && !isWithin(path, "/dev/shm")) || isStandardStream(path);
}

Block unusable(std::string_view path, std::string reason, std::string_view why, std::string rewrite) {
    return {.gate = Gate::Path,
            .subject = std::string(path),
            .rule = "workspace",
            .origin = policy::Origin::builtInRules(),
            .message = fmt::format("the path {} {}", strings::quote(path), why),
            .rewrite = std::move(rewrite),
            .reason = std::move(reason)};
}

Block protectedBlock(const Policy& policy, const Entry& entry, std::string_view given, const std::string& resolved) {
    return {.gate = Gate::Path,
            .subject = resolved,
            .rule = "workspace.protected",
            .origin = entry.origin.where.empty() ? policy.originOf("workspace.protected") : entry.origin,
            .message = fmt::format("{} is a protected file, which may not be written", strings::quote(given)),
            .fix = Fix{"workspace.protected", Fix::Action::Remove, entry.value,
                       "This lets tools write every file of that name."},
            .rewrite = "Write to a file of another name.",
            .reason = "protected"};
}

} // namespace

std::string expandHome(const Surroundings& surroundings, std::string_view path) {
    if (!strings::consume(path, "~"))
        return std::string(path);
    const std::string user(strings::before(path, "/"));
    std::string home = user.empty() ? surroundings.home : "/home/" + user;
    if (!user.empty() && surroundings.readLink) {
        std::array<char, 4096> buffer{};
        passwd entry{};
        passwd* found = nullptr;
        getpwnam_r(user.c_str(), &entry, buffer.data(), buffer.size(), &found);
        home = found ? found->pw_dir : '~' + user;
    }
    return home.append(path.substr(user.size()));
}

std::optional<std::string> resolvePath(const Surroundings& surroundings, std::string_view folder,
                                       std::string_view path) {
    constexpr int kMostLinks = 40;
    if (path.find('\0') != std::string_view::npos)
        return std::nullopt;
    std::string text = path.starts_with('/') ? std::string(path) : fmt::format("{}/{}", folder, path);
    std::string resolved;
    int links = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view part = strings::before(rest, "/");
        rest = strings::after(rest, "/").value_or("");
        if (part == "..")
            resolved.resize(resolved.empty() ? 0 : resolved.rfind('/'));
        if (part.empty() || part == "." || part == "..")
            continue;
        resolved.append("/").append(part);
        // A path such as /dev/stdout is not followed: it would be judged as the terminal or the file behind it.
        const bool isFollowed = surroundings.readLink && !(rest.empty() && isStandardStream(resolved));
        if (const auto target = isFollowed ? surroundings.readLink(resolved) : std::nullopt) {
            if (++links > kMostLinks)
                return std::nullopt;
            resolved.resize(target->starts_with('/') ? 0 : resolved.rfind('/'));
            rest = text = fmt::format("{}/{}", *target, rest);
        }
    }
    return resolved.empty() ? "/" : resolved;
}

std::string normalPath(std::string_view folder, std::string_view path) {
    return resolvePath({}, folder, path).value_or("");
}

std::string_view baseName(std::string_view path) {
    return strings::lastPart(path, "/");
}

bool isWithin(std::string_view path, std::string_view root) {
    return root == "/" || (strings::consume(path, root) && (path.empty() || path.starts_with('/')));
}

std::string workspaceOf(const Policy& policy, const Surroundings& surroundings) {
    const std::string root = std::filesystem::absolute(policy.workspace.root);
    return resolvePath(surroundings, "/", root).value_or(root);
}

bool isGranted(const Policy& policy, const Surroundings& surroundings, const std::string& normal,
               const std::string& resolved, Access access) {
    const policy::WorkspaceSettings& workspace = policy.workspace;
    const auto holdsIt = [&](const Entry& folder) {
        const std::optional<std::string> root = resolvePath(surroundings, "/", folder.value);
        return root && isWithin(resolved, *root);
    };
    const auto isIt = [&](const Entry& file) { return normal == resolved && normal == normalPath("/", file.value); };
    return isWithin(resolved, workspaceOf(policy, surroundings)) ||
           std::ranges::any_of(access == Access::Read ? workspace.readFolders : workspace.writeFolders, holdsIt) ||
           std::ranges::any_of(access == Access::Read ? workspace.readFiles : workspace.writeFiles, isIt);
}

Block outsideBlock(const Policy& policy, std::string_view given, const std::string& resolved, Access access) {
    const std::string key = access == Access::Read ? "workspace.read" : "workspace.write";
    return {.gate = Gate::Path,
            .subject = resolved,
            .rule = "workspace.restrict",
            .origin = policy.originOf("workspace.restrict"),
            .message = fmt::format("{} is outside the workspace{}", strings::quote(given),
                                   given == resolved ? "" : fmt::format(" (it is {})", strings::quote(resolved))),
            .fix = Fix{key, Fix::Action::Add, resolved, "If that is a folder, this allows everything in it."},
            .rewrite = "This refusal is final: no other tool or spelling gets there. Work inside the workspace.",
            .reason = "outside"};
}

const Entry* findProtection(const Policy& policy, std::string_view path) {
    const policy::Entries& names = policy.workspace.protectedNames;
    const auto found = std::ranges::find(names, baseName(path), &Entry::value);
    return found == names.end() ? nullptr : &*found;
}

PathVerdict checkPath(const Policy& policy, const Surroundings& surroundings, std::string_view path, Access access) {
    const std::string workspace = workspaceOf(policy, surroundings);
    const std::string expanded = expandHome(surroundings, path);
    const std::optional<std::string> resolved = resolvePath(surroundings, workspace, expanded);
    if (!resolved)
        return {"", unusable(path, "invalid", "holds a NUL byte or a loop of links", "Name an ordinary file.")};
    const std::string normal = normalPath(workspace, expanded);
    if (isDevice(normal) || isDevice(*resolved))
        return {*resolved, unusable(path, "device", "is a device", "Name an ordinary file.")};
    if (policy.workspace.isRestricted && !isGranted(policy, surroundings, normal, *resolved, access))
        return {*resolved, outsideBlock(policy, path, *resolved, access)};
    if (const Entry* protection = access == Access::Write ? findProtection(policy, *resolved) : nullptr)
        return {*resolved, protectedBlock(policy, *protection, path, *resolved)};
    return {*resolved};
}

} // namespace gatewalk::guards
