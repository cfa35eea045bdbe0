#include "runtime/argument_errors.h"

#include "runtime/errors.h"

namespace gatewalk::runtime {

void raiseMissingArguments(std::string_view function, std::string_view kind,
                           const std::vector<std::string_view>& names) {
    const std::string_view beforeLast = names.size() == 2 ? " and " : ", and ";
    std::string list = fmt::format("'{}'", names.front());
    for (size_t i = 1; i < names.size(); ++i)
        list += fmt::format("{}'{}'", i + 1 < names.size() ? ", " : beforeLast, names[i]);
    raise(TypeError, "{}() missing {} required {} argument{}: {}", function, names.size(), kind, plural(names.size()),
          list);
}

} // namespace gatewalk::runtime
