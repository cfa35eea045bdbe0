#include "cli/question.h"

#include "base/strings.h"
#include "cli/terminal.h"

#include <cstdio>
#include <memory>

namespace gatewalk::cli {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File openTerminal() {
    return {std::fopen("/dev/tty", "r+e"), std::fclose};
}

} // namespace

bool canAsk() {
    return openTerminal() != nullptr;
}

bool userAgrees(std::string_view question) {
    const File device = openTerminal();
    if (!device)
        return false;
    std::setvbuf(device.get(), nullptr, _IONBF, 0);
    Terminal(device.get()).write(question).write(" [y/N] ", Style::Yellow);
    std::string answer;
    for (int c = std::fgetc(device.get()); c != EOF && c != '\n'; c = std::fgetc(device.get()))
        answer += static_cast<char>(c);
    return strings::isAmong(strings::lowerAscii(strings::trim(answer)), "y yes");
}

} // namespace gatewalk::cli
