#pragma once

#include "base/descriptor.h"
#include "platform/plan.h"

#include <chrono>
#include <map>
#include <string>
#include <vector>

namespace gatewalk::jail {

using platform::Kind;
using platform::Network;
using platform::StartError;

using Environment = std::map<std::string, std::string, std::less<>>;

/// The variables of this process.
Environment currentEnvironment();
/// A name is searched for in the absolute folders of this process's PATH. A path is made absolute, links unresolved.
std::optional<std::string> findProgram(const std::string& name);

struct Command {
    /// The first is found with `findProgram`.
    std::vector<std::string> arguments;
    /// All the variables that the program gets.
    Environment environment;
    /// Empty for the working folder of this process.
    std::string folder;
    /// Run in a new, empty folder instead, which is removed afterwards.
    bool usesScratchFolder = false;
    /// The kind of jail that the program builds around its own child. Either kind reports a signal N as the exit code
    /// 128 + N.
    Kind jail = Kind::None;
    Network network = Network::None;
};

enum class Stream : uint8_t {
    /// /dev/null.
    Null,
    Inherit,
    Pipe,
    /// Only for `errors`: wherever the output goes.
    Output,
};

/// What a child's descriptors are. It inherits no others.
struct Streams {
    Stream input = Stream::Pipe;
    Stream output = Stream::Pipe;
    Stream errors = Stream::Pipe;
    /// Two-way sockets, which the child has as descriptors 3, 4 and so on.
    size_t channels = 0;
};

struct ExitStatus {
    /// 128 + N after signal N, as in a shell.
    int code = 0;
    /// 0 if the program ended by itself.
    int signal = 0;

    /// "exited with status 2", "was killed by SIGSEGV".
    std::string describe() const;
};

/// A child in a session and process group of its own. The group is killed when the child has ended or this object is
/// destroyed. The child also dies with this process, but not with the thread that started it.
/// One thread at a time may use it.
class Process {
public:
    /// Throws `StartError`.
    explicit Process(const Command& command, const Streams& streams = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// This side's ends, which never block. Write with `writeSome` or `writeAll`.
    Descriptor& input() { return m_ends[0]; }
    Descriptor& output() { return m_ends[1]; }
    Descriptor& errors() { return m_ends[2]; }
    Descriptor& channel(size_t index = 0) { return m_ends[3 + index]; }

    /// Nothing if it is still running after that long.
    std::optional<ExitStatus> wait(std::chrono::milliseconds patience);
    void signalGroup(int signal);
    /// Kills the whole group, and tells how the child ended.
    ExitStatus kill();

private:
    void removeScratchFolder();

    int m_id = 0;
    Kind m_jail;
    std::vector<Descriptor> m_ends;
    std::string m_scratchFolder;
    std::optional<ExitStatus> m_status;
};

} // namespace gatewalk::jail
