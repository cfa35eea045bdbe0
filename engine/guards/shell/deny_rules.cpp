#include "guards/shell/deny_rules.h"

#include "base/strings.h"
#include "guards/paths.h"

#include <algorithm>

namespace gatewalk::guards::shell {
namespace {

constexpr std::string_view kPowerVerbs = "shutdown reboot poweroff halt";

bool isDisk(std::string_view path) {
    const std::string normal = path.starts_with('/') ? normalPath("/", path) : "";
    std::string_view name = normal;
    constexpr std::string_view kDisks[] = {"sd", "hd", "vd", "xvd", "nvme", "mmcblk", "disk", "mapper/"};
    return strings::consume(name, "/dev/") &&
           std::ranges::any_of(kDisks, [&](std::string_view disk) { return name.starts_with(disk); });
}

/// A switch of Windows, where several can stand in one word.
bool hasSwitch(const Invocation& call, std::string_view letters) {
    return std::ranges::any_of(call.operands(), [&](std::string_view operand) {
        bool isFound = false;
        for (; operand.size() >= 2 && operand[0] == '/'; operand.remove_prefix(2))
            isFound = isFound || strings::contains(letters, strings::lowerAscii(operand.substr(1, 1)));
        return isFound && operand.empty();
    });
}

std::vector<std::string_view> filesWrittenBy(const Invocation& call) {
    if (call.isAmong("cp mv") && !call.operands().empty() && !call.hasOption("t", "--target-directory"))
        return {call.operands().back()};
    std::vector<std::string_view> files;
    const bool writesOperands = call.name == "tee" || (call.name == "sed" && call.hasOption("i", "--in-place"));
    for (std::string_view operand : call.operands()) {
        if (writesOperands || (call.name == "dd" && strings::consume(operand, "of=")))
            files.push_back(operand);
    }
    return files;
}

std::string_view harmOf(const Invocation& call) {
    if ((call.name == "rm" && call.hasOption("rR", "--recursive")) || (call.name == "rmdir" && hasSwitch(call, "s")))
        return "deletes folders with all that is in them";
    if (call.name == "del" && hasSwitch(call, "fq"))
        return "deletes files without asking";
    if (call.isAmong("format mkfs diskpart") || call.name.starts_with("mkfs."))
        return "formats a disk";
    const std::vector<std::string_view> operands = call.operands();
    if (call.isAmong(kPowerVerbs) ||
        (call.name == "systemctl" && !operands.empty() && strings::isAmong(operands.front(), kPowerVerbs)))
        return "stops the machine";
    return {};
}

} // namespace

std::string harmOf(const policy::Policy& policy, const SimpleCommand& command) {
    if (command.multiplies)
        return "starts processes without end";
    std::vector<std::string_view> written;
    for (const Invocation& call : command.invocations) {
        if (const std::string_view harm = harmOf(call); !harm.empty())
            return std::string(harm);
        std::ranges::copy(filesWrittenBy(call), std::back_inserter(written));
    }
    for (const Redirection& redirection : command.redirections) {
        if (redirection.writes)
            written.emplace_back(redirection.target.text);
    }
    for (const std::string_view path : written) {
        if (isDisk(path))
            return "writes onto the disk " + strings::quote(path);
        if (findProtection(policy, path))
            return "writes the protected file " + strings::quote(path);
    }
    return {};
}

} // namespace gatewalk::guards::shell
