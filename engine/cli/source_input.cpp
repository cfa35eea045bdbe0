#include "cli/source_input.h"

#include "base/strings.h"
#include "cli/terminal.h"
#include "syntax/source_file.h"

namespace gatewalk::cli {

syntax::Source readCode(const std::string& path) {
    syntax::Source source = syntax::readSourceFile(path);
    if (strings::trim(source.text()).empty())
        Terminal(stderr).message(Severity::Warning, source.name() + " is empty");
    return source;
}

} // namespace gatewalk::cli
