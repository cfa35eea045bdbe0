#pragma once

// A command describes its options as data, so that only main.cpp needs the flag parser.

#include "policy/policy_file.h"

#include <functional>
#include <variant>

namespace gatewalk::cli {

enum class ExitStatus : int {
    Ok = 0,
    /// The code raised, a check found an error, or a replayed step differs.
    Failed = 1,
    /// Wrong usage or unreadable input. Any exception that leaves a command is printed and ends this way.
    BadInput = 2,
    Blocked = 3,
};

struct Option {
    /// "--name", or a word in capitals for a positional argument.
    std::string name;
    /// A `bool` makes a flag without a value; a vector takes several values.
    std::variant<bool*, int*, std::string*, std::vector<std::string>*> target;
    std::string help;
    /// What help calls the value of a flag, such as "FILE".
    std::string valueName;
    std::vector<std::string> choices;
    bool isRequired = false;
};

/// The flags that every command takes.
struct CommonOptions {
    policy::PolicyFlags policyFlags;
    bool json = false;

    /// The policy for the file or folder at `path`: `--policy`, or the file nearest to it, or else the one nearest to
    /// the working folder, and then the flags. Prints its warnings once each; throws `PolicyError` for its errors.
    policy::LoadedPolicy policyFor(const std::string& path) const;
    /// `--policy` and the flags laid over `base`; no file is searched for.
    policy::LoadedPolicy policyOver(policy::Policy base) const;
};

struct Command {
    /// "check", or "policy show" for a command in a group.
    std::string name;
    std::string summary;
    /// Their targets must be kept alive by `run`.
    std::vector<Option> options;
    std::function<ExitStatus(const CommonOptions&)> run;
};

} // namespace gatewalk::cli
