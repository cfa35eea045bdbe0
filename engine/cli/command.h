#pragma once

// A command describes its options as data, so that only main.cpp needs the flag parser, and so that the man pages and
// completions can be written from it (packaging/manuals).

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

    bool isPositional() const { return !name.starts_with("--"); }
    bool isSwitch() const { return std::holds_alternative<bool*>(target); }
    bool isRepeatable() const { return std::holds_alternative<std::vector<std::string>*>(target); }
};

struct Example {
    std::string_view commandLine;
    std::string_view meaning;
};

/// The flags that every command takes.
struct CommonOptions {
    policy::PolicyFlags policyFlags;
    bool json = false;
    /// As typed; `policyFlags.profile` is set from it after parsing.
    std::string profileName;

    Option jsonOption();
    std::vector<Option> policyOptions();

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
    /// For `--help` and the man page.
    std::vector<Example> examples;
};

} // namespace gatewalk::cli
