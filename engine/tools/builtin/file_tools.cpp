#include "base/strings.h"
#include "base/utf8.h"
#include "guards/paths.h"
#include "tools/builtin/builtin.h"
#include "tools/builtin/checked_files.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <system_error>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

namespace gatewalk::tools {
namespace {

using guards::Access;

constexpr size_t kLargestFile = size_t{100} << 20U;
constexpr size_t kDefaultLines = 2000;
constexpr size_t kMostChars = 128'000;
constexpr size_t kDefaultEntries = 200;

Result errorOf(const std::system_error& error, std::string_view verb, const std::string& path) {
    const int code = error.code().value();
    const char* type = code == ENOENT                    ? "FileNotFoundError"
                       : code == EISDIR                  ? "IsADirectoryError"
                       : code == ENOTDIR                 ? "NotADirectoryError"
                       : code == EACCES || code == EPERM ? "PermissionError"
                                                         : "OSError";
    const std::string cause = code == EFBIG && verb == "read" ? "It is larger than 100 MiB"
                              : code == ENXIO                 ? "It is not a regular file"
                                                              : error.code().message();
    return Result::error(fmt::format("cannot {} {}: {}.", verb, strings::quote(path), cause), type);
}

/// Gives `work` the resolved path, if the guard passes it.
template <class Work>
Result withPath(const policy::Policy& policy, const Call& call, Access access, Work work) {
    const std::string path = call.arguments.value("path", ".");
    const guards::PathVerdict verdict = checkPath(policy, guards::thisMachine(), path, access);
    try {
        return verdict.block ? Result::refused(*verdict.block) : work(verdict.resolved);
    } catch (const std::system_error& error) {
        return errorOf(error, access == Access::Read ? "read" : "write", path);
    }
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, strings::before(text, "\n").size() + 1);
    text.remove_prefix(line.size());
    return line;
}

Result linesOf(std::string_view rest, size_t first, size_t count) {
    const size_t total = std::ranges::count(rest, '\n') + (rest.empty() || rest.ends_with('\n') ? 0 : 1);
    if (first > std::max<size_t>(total, 1))
        return Result::error(fmt::format("offset {} is past the end: the file has {} lines.", first, total),
                             "ValueError");
    for (size_t number = 1; number < first; ++number)
        takeLine(rest);
    std::string text;
    size_t next = first;
    for (size_t length = 0; !rest.empty() && next - first < count; ++next) {
        const std::string line = utf8::validText(takeLine(rest));
        length += utf8::length(line);
        if (length > kMostChars && next > first)
            break;
        if (length > kMostChars) {
            return {fmt::format("{}\n[Line {} of {} is cut after {} characters.{}]",
                                line.substr(0, utf8::offsetOf(line, kMostChars)), first, total, kMostChars,
                                first < total ? fmt::format(" Go on with offset={}.", first + 1) : "")};
        }
        text += line;
    }
    if (next <= total)
        text += fmt::format("[Lines {} to {} of {}. Go on with offset={}.]", first, next - 1, total, next);
    return {std::move(text)};
}

/// In order, with a slash after each folder's name. A link is not taken for one.
std::vector<std::string> namesIn(const std::string& resolved) {
    const Descriptor folder = openCheckedFolder(resolved);
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(fdopendir(fcntl(folder.get(), F_DUPFD_CLOEXEC, 0)), closedir);
    if (!stream)
        throw std::system_error(errno, std::generic_category());
    std::vector<std::string> names;
    while (const dirent* entry = readdir(stream.get())) {
        struct stat status{};
        fstatat(folder.get(), entry->d_name, &status, AT_SYMLINK_NOFOLLOW);
        if (!strings::isAmong(entry->d_name, ". .."))
            names.push_back(std::string(entry->d_name) + (S_ISDIR(status.st_mode) ? "/" : ""));
    }
    std::ranges::sort(names);
    return names;
}

/// Stops once there are more than `most`.
void addEntries(const std::string& resolved, const std::string& prefix, bool isRecursive, size_t most,
                std::vector<std::string>& entries) {
    for (const std::string& name : namesIn(resolved)) {
        if (entries.size() > most)
            return;
        entries.push_back(prefix + name);
        try {
            if (isRecursive && name.ends_with('/') && !strings::isAmong(name, ".git/ node_modules/ __pycache__/"))
                addEntries(guards::normalPath(resolved, name), prefix + name, true, most, entries);
        } catch (const std::system_error&) {
            // A folder that cannot be read is listed without what it holds.
        }
    }
}

} // namespace

Result readFile(const policy::Policy& policy, const Call& call) {
    return withPath(policy, call, Access::Read, [&](const std::string& resolved) {
        const std::string bytes = readChecked(resolved, kLargestFile);
        if (bytes.find('\0') != std::string::npos)
            return Result::error("the file holds NUL bytes, so it is not UTF-8 text.", "ValueError");
        return linesOf(bytes, call.arguments.value("offset", size_t{1}), call.arguments.value("limit", kDefaultLines));
    });
}

Result writeFile(const policy::Policy& policy, const Call& call) {
    return withPath(policy, call, Access::Write, [&](const std::string& resolved) {
        const std::string content = textOf(call.arguments, "content");
        writeChecked(resolved, content);
        return Result{fmt::format("Wrote {} characters to {}.", utf8::length(content), textOf(call.arguments, "path"))};
    });
}

Result listFolder(const policy::Policy& policy, const Call& call) {
    return withPath(policy, call, Access::Read, [&](const std::string& resolved) {
        const size_t most = call.arguments.value("max_entries", kDefaultEntries);
        std::vector<std::string> entries;
        addEntries(resolved, "", call.arguments.value("recursive", false), most, entries);
        if (entries.size() > most)
            entries.back() = fmt::format("[There are more than these {}.]", most);
        std::string text;
        for (const std::string& entry : entries)
            text += (text.empty() ? "" : "\n") + utf8::validText(entry);
        return Result{std::move(text)};
    });
}

} // namespace gatewalk::tools
