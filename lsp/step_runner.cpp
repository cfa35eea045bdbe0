#include "lsp/step_runner.h"

#include "base/files.h"
#include "base/utf8.h"
#include "interpreter/interpreter.h"

#include <fmt/core.h>

#include <cstring>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gatewalk::lsp {
namespace {

constexpr size_t kMaxShownCharacters = 2000;

StepRunner::Outcome summarise(const interpreter::StepResult& result) {
    const std::string ending =
        result.error
            ? "failed: " + result.error->text
            : fmt::format("{} {}", result.status == interpreter::Status::Ok ? "gave" : "answered", *result.value);
    const std::string text =
        fmt::format("Step {} {}{}{}", result.step, ending, result.output.empty() ? "" : "\n", result.output);
    return {result.failed(), text.substr(0, utf8::offsetOf(text, kMaxShownCharacters))};
}

} // namespace

void StepRunner::run(const Unit& unit, size_t index, std::function<void(const Outcome&)> onDone) {
    stop();
    std::vector<syntax::Source> steps;
    for (const syntax::Range range : unit.steps()) {
        if (steps.size() <= index)
            steps.emplace_back(fmt::format("step {}", steps.size() + 1),
                               std::string(unit.program().source().slice(range)));
    }
    m_cancelled = false;
    m_thread = std::thread([this, steps = std::move(steps), policy = unit.policy().policy, onDone = std::move(onDone)] {
        interpreter::Interpreter interpreter({policy});
        interpreter::StepResult last;
        for (const syntax::Source& step : steps)
            last = interpreter.run(step, {.cancelled = &m_cancelled});
        if (!m_cancelled)
            onDone(summarise(last));
    });
}

void StepRunner::stop() {
    m_cancelled = true;
    if (m_thread.joinable())
        m_thread.join();
}

void openInDesktopApp(const std::string& path) {
    std::string program = files::resolve(files::folderOf(files::canonical("/proc/self/exe")), "gatewalk-gui");
    std::string file = path;
    char* const arguments[] = {program.data(), file.data(), nullptr};
    // The app must not read or write the editor's connection.
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    pid_t child = 0;
    const int failure = posix_spawn(&child, program.c_str(), &actions, nullptr, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure)
        throw std::runtime_error(fmt::format("cannot start {}: {}", program, std::strerror(failure)));
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
}

} // namespace gatewalk::lsp
