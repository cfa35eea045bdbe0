#pragma once

#include "runtime/native.h"

namespace gatewalk::modules {

/// `cached_function(function, maxsize, typed, get_info_class)`: what `lru_cache` wraps a function in.
runtime::Value makeCachedFunction(runtime::Args args);

} // namespace gatewalk::modules
