#include "base/files.h"

void tryInput(std::string_view input);

// NOLINTNEXTLINE(bugprone-exception-escape): an exception is the fault that this is to show
int main(int argc, char** argv) {
    for (int i = 1; i < argc; ++i)
        tryInput(gatewalk::files::read(argv[i]));
}
