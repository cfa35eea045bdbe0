#include "modules/csv/csv.h"
#include "modules/native_modules.h"

namespace gatewalk::modules {
namespace {

void requireFileAndDialect(std::string_view function, Args args) {
    if (args.count < 1)
        raise(TypeError, "{} expected at least 1 argument, got {}", function, args.count);
    if (args.count > 2)
        raise(TypeError, "{} expected at most 2 arguments, got {}", function, args.count);
}

Value reader(Args args) {
    requireFileAndDialect("reader", args);
    return csv::newReader(args);
}

Value writer(Args args) {
    requireFileAndDialect("writer", args);
    return csv::newWriter(args);
}

constinit NativeFunction functions[] = {
    function("reader", "*iterable_and_dialect, **fmtparams", reader),
    function("writer", "*file_and_dialect, **fmtparams", writer),
    function("field_size_limit", "new_limit=None", csv::fieldSizeLimit),
};

void populate(Module* module) {
    int quoting = 0;
    for (Str* name :
         {"QUOTE_MINIMAL"_s, "QUOTE_ALL"_s, "QUOTE_NONNUMERIC"_s, "QUOTE_NONE"_s, "QUOTE_STRINGS"_s, "QUOTE_NOTNULL"_s})
        module->set(name, quoting++);
}

} // namespace

void csv::fail(std::string_view message) {
    raiseFrom("csv"_s, "Error"_s, {Str::make(message)});
}

ModuleDefinition csvModule() {
    return {"csv", inModule("_csv", functions), populate};
}

} // namespace gatewalk::modules
